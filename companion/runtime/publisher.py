"""Turns the table into the snapshots that other threads read."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.game import Console, Done, Output, Recorded, Say, Verdict
from companion.perception.contract import Frame, Sight
from companion.runtime.handle import Snapshot, TableHandle
from companion.runtime.outlets import Outlet
from companion.runtime.players_view import players_view
from companion.runtime.presenter import heard_by_players
from companion.runtime.viewer import Viewer
from companion.runtime.warning_picture import warning_jpeg


class Publisher:
    def __init__(self, handle: TableHandle, outlet: Outlet) -> None:
        self.revision = time.time_ns() // 1_000_000  # so a page from before a restart is stale
        self._handle, self._outlet = handle, outlet
        self._judged: Frame | None = None
        self._judged_sight: Sight | None = None

    def follow(self, outputs: Sequence[Output], objection: Verdict | None, viewer: Viewer) -> None:
        """Counts a change in the game, and keeps the picture behind a new objection."""
        if any(isinstance(output, Recorded | Verdict | Done) for output in outputs):
            self.revision += 1
        if objection and any(output is objection for output in outputs):
            self._judged = viewer.frame_of(objection.observation_id)
            self._judged_sight = viewer.sight_of(objection.observation_id)

    def picture_of(self, objection: Verdict) -> bytes | None:
        """As a JPEG, with the checkers involved ringed."""
        spots = objection.ruling.checkers if objection.ruling else objection.doubts
        judged = self._judged
        return None if judged is None else warning_jpeg(judged, self._judged_sight, spots)

    def publish(
        self,
        console: Console,
        viewer: Viewer,
        outputs: Sequence[Output],
        faults: Mapping[str, tuple[str, str]],
        game_id: int | None,
    ) -> None:
        earlier, objection = self._handle.snapshot.for_director, console.objection
        state, lights = console.state, console.lights
        said = tuple(output for output in outputs if isinstance(output, Say))
        # A sentence is about the state in which it was said, and goes with it.
        is_same = (state, lights.verdict) == (earlier.situation, earlier.lights.verdict)
        snapshot = Snapshot(
            number=earlier.number + 1,
            revision=self.revision,
            game=console.game,
            game_id=game_id,
            next_terms=console.next_terms,
            next_start=console.next_start,
            starting_point=console.starting_point,
            given_up=console.given_up,
            names=console.names,
            situation=state,
            acts=console.acts,
            lights=lights,
            is_deciding=console.is_deciding,
            menu_item=console.menu.item,
            said=said or (earlier.said if is_same else ()),
            language=self._outlet.language,
            volume=self._outlet.volume,
            objection=objection,
            judged=self._judged if objection else None,
            judged_sight=self._judged_sight if objection else None,
            guidance=console.guidance,
            question=console.question,
            irregularity=console.irregularity,
            board=console.board,
            seating=console.seating,
            sight=viewer.sight,
            is_stirred=viewer.is_stirred,
            clock=console.timekeeper.face,
            faults=faults,
            break_left=console.breaks.seconds_left,
        )
        if console.is_record_only:
            shown, snapshot = self._handle.snapshot, players_view(snapshot)
            kept = shown.said if shown.situation is snapshot.situation else ()
            snapshot = replace(snapshot, said=heard_by_players(console, outputs) or kept)
        self._handle.publish(snapshot)
