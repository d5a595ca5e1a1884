from tests.companion.runtime.conftest import home, sound_card  # noqa: F401
