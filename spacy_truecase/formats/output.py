"""Write a file so that a failure never costs the user what was there."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

_DESCRIPTORS = re.compile(r"/dev/fd|/proc/\d+(?:/task/\d+)?/fd")
_MAX_LINKS = 40


@contextmanager
def replace_when_complete(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file to write to, which takes the path's place only once all has gone well."""
    if _is_descriptor(path) or (path.exists() and not path.is_file()):
        # A pipe or a device must not be replaced, nor a log behind /dev/stdout emptied.
        with path.open("ab") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    # It has no name, so even a process that is killed leaves nothing behind.
    with TemporaryFile(dir=path.parent) as result:
        yield result
        result.seek(0)
        _put_in_place(result, path)


def _put_in_place(result: IO[bytes], path: Path) -> None:
    partial = path.with_name(f".{path.name[:50]}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            can_replace = not path.exists() or _take_on_identity(partial, path)
            shutil.copyfileobj(result, file)  # which also shows that the disk has room
        if can_replace:
            partial.replace(path)
            return
    finally:
        partial.unlink(missing_ok=True)
    result.seek(0)
    with path.open("r+b") as file:
        shutil.copyfileobj(result, file)
        file.truncate()


def _take_on_identity(new: Path, old: Path) -> bool:
    """Give a file another's owner and mode. Say whether it can then stand in for it."""
    status, own = old.stat(), new.stat()
    try:
        if (status.st_uid, status.st_gid) != (own.st_uid, own.st_gid):
            os.chown(new, status.st_uid, status.st_gid)
    except PermissionError:
        return False
    finally:
        shutil.copymode(old, new)
    return True


def _is_descriptor(path: Path) -> bool:
    """Say whether a path leads to a file that is already open, as /dev/stdout does."""
    for _ in range(_MAX_LINKS):
        if _DESCRIPTORS.fullmatch(os.path.realpath(path.parent)):
            return True
        if not path.is_symlink():
            return False
        path = path.parent / path.readlink()
    raise OSError(errno.ELOOP, "The output is a loop of links. Remove it, or name another")
