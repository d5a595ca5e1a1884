"""A backup over HTTP."""

import asyncio
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from companion.storage.backup.writing import backup_name, write_backup
from companion.system.errors import BadInput
from companion.web.responses import Refusal, storage_refusal

_PIECE_BYTES = 65_536


def backup_route(games: Path | None) -> Route:
    """`games` is the database, by default the user's."""
    one_at_a_time = asyncio.Lock()

    async def download(request: Request) -> Response:
        try:
            async with one_at_a_time:
                file = await asyncio.to_thread(_made, games.parent if games else None)
        except (BadInput, OSError) as error:
            if isinstance(error, OSError) or error.__cause__:
                raise storage_refusal(error) from None
            raise Refusal(404, "not-found", str(error)) from None
        headers = {
            "content-disposition": f'attachment; filename="{backup_name()}"',
            "content-length": str(file.tell()),
        }
        return StreamingResponse(_pieces(file), headers=headers, media_type="application/zip")

    return Route("/api/backup", download)


def _made(home: Path | None) -> IO[bytes]:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - `_pieces` closes it
    try:
        write_backup(file, home)
    except BaseException:
        file.close()
        raise
    return file


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(_PIECE_BYTES):
            yield piece
