from tests.table.conftest import home, sound_card  # noqa: F401
