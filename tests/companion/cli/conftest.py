from tests.companion.box_fixtures import *  # noqa: F403
