"""The time from the button's release to the lights, when the board has come to rest.

The demo film runs through the live loop with real perception, real storage and mock pins. The time
includes storing the play and the next roll, so run it on the disk in question (TMPDIR).
"""

import argparse
import contextlib
import statistics
from collections.abc import Callable
from contextlib import AbstractContextManager

from companion.game import Begin, Press
from companion.replay.film_files import read_events
from companion.replay.film_folder import DEMO_FILM, film_perception, learn_board, open_video
from companion.runtime.film_events import FilmStart
from companion.runtime.handle import TableHandle
from referee.rules.position import START
from simulation.rig import Rig, scratch_home

LIMIT_MS = 50.0
_ANSWERING_LIGHTS = ("red", "turn_light", "turn_dark")

Company = Callable[[TableHandle], AbstractContextManager[object]]


def one_showing(company: Company) -> list[float]:
    """Milliseconds for each press that was answered at once by a change of lights."""
    events, times = read_events(DEMO_FILM / "events.jsonl"), []
    with contextlib.ExitStack() as opened:
        opened.enter_context(scratch_home())
        video = opened.enter_context(contextlib.closing(open_video(DEMO_FILM)))
        perception = opened.enter_context(film_perception(DEMO_FILM))
        learn_board(perception, DEMO_FILM, FilmStart(START))
        dice = [(1, 2)]
        rig = opened.enter_context(Rig(perception, roll=lambda: dice[0]))
        opened.enter_context(company(rig.table.handle))
        for event in events:
            while video.next_t is not None and video.next_t <= event.t and (shot := video.read()):
                rig.feed(shot.frame, shot.t - rig.t)
            if isinstance(event.input, Begin):
                rig.table.loop.inbox.post(event.input)
            elif isinstance(event.input, Press) and event.input.dice:
                dice[0], before = event.input.dice, rig.snapshot.lights
                released = rig.press(max(event.t - rig.t, 0))
                changes = [rig.pin(name).changed_at - released for name in _ANSWERING_LIGHTS]
                if rig.snapshot.lights != before and max(changes) > 0:
                    times.append(1000 * min(change for change in changes if change > 0))
    return times


def measure(showings: int, company: Company = contextlib.nullcontext) -> list[float]:
    """`company` is entered with each table's handle, for example to put watchers on it."""
    return [time for _ in range(showings) for time in one_showing(company)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--showings", type=int, default=8, help="how often to run the film")
    times = measure(parser.parse_args().showings)
    print(
        f"release to light over {len(times)} presses: median {statistics.median(times):.1f} ms, "
        f"slowest {max(times):.1f} ms (limit {LIMIT_MS:.0f} ms)"
    )
    return 0 if max(times) <= LIMIT_MS else 1


if __name__ == "__main__":
    raise SystemExit(main())
