import pytest

from companion.cli.main import main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "'bgref transcribe --page'"),
        (["--page", "match.mp4"], "it takes only --host and --port"),
        (["--page", "--match", "7"], "it takes only --host and --port"),
    ],
)
def test_a_video_is_either_named_or_chosen_on_the_page(capsys, arguments, cause):
    assert main(["transcribe", *arguments]) == 2
    assert cause in capsys.readouterr().err
