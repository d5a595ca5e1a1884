"""What a video's later turns teach about its dice, applied to its first turns."""

import contextlib
from dataclasses import replace

from calibration.profile import Profile
from companion.perception.orientation import OrientationState
from companion.perception.thrown_watcher import Checkpoint
from companion.transcribe.answers import AnswerFile
from companion.transcribe.cache import Cache, folder_of
from companion.transcribe.codec import checkpoint_to_json
from companion.transcribe.recording import Recording
from companion.transcribe.transcript import Transcript
from referee import BACKGAMMON, Side
from referee.match import GameSetup
from tests.companion.perception.test_eyes import PROFILE_V1
from tests.companion.transcribe.noted import TURNS, note_as_read, observations
from tests.companion.transcribe.videos import DEMO
from tests.vision.dice.test_known import dice, misread, taught
from vision.dice import KnownDice


def third_line(known):
    """Light plays 13/8 with a 4-1 that is illegible to the reader, and so may be a 3-2."""

    def illegible(die):
        crop = dice(3)[die.costs.index(0) + 1].crop
        return replace(die, costs=(0.0,) * 6, crop=crop)

    seen = observations([*TURNS[:2], (Side.LIGHT, (4, 1), [(13, 8)]), TURNS[5]])
    seen[7:9] = (replace(view, dice=tuple(map(illegible, view.dice))) for view in seen[7:9])
    profile = replace(Profile.load(PROFILE_V1), dice=known)
    note_as_read(DEMO, seen, checkpoint_to_json(Checkpoint(profile, OrientationState(), ())))
    recording = Recording([DEMO])
    with contextlib.closing(Cache(folder := folder_of(recording))) as cache:
        setup = GameSetup(variant=BACKGAMMON)
        return Transcript(recording, cache, setup, AnswerFile(folder)).lines[2]


def test_an_early_roll_that_could_not_be_read_is_asked_about_if_nothing_was_learnt(home):
    assert not third_line(KnownDice()).sure


def test_it_is_read_again_with_the_dice_that_were_learnt_later(home):
    line = third_line(taught())
    assert (line.dice, line.sure) == ((4, 1), True)


def test_a_die_keeps_its_picture_only_until_its_make_is_known():
    die = misread(dice(3)[4])
    assert KnownDice().awaits_lessons(die) and not taught().awaits_lessons(die)
