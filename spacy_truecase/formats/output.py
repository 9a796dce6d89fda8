"""Write a file so that a failure never costs the user what was there."""

import errno
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

DRAFT = "draft"  # the name of a file, in a hidden folder, while it is written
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
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PermissionError(f"{path} is write-protected. Allow writing, or name another output.")
    path.parent.mkdir(parents=True, exist_ok=True)
    # The work goes to a file with no name, so a process that is killed leaves nothing behind.
    with TemporaryFile(dir=path.parent) as work:
        yield work
        work.seek(0)
        with TemporaryDirectory(dir=path.parent, prefix=".") as folder:
            draft = Path(folder, DRAFT)
            with draft.open("wb") as file:
                shutil.copyfileobj(work, file)
            if not path.exists() or _take_on_identity(draft, path):
                mode = (path if path.exists() else draft).stat().st_mode
                os.replace(draft, path)
                if not mode & stat.S_IWUSR:
                    path.chmod(mode)
            else:  # another's file that we may write to, and that must stay theirs
                shutil.copyfile(draft, path)


def _take_on_identity(new: Path, old: Path) -> bool:
    """Give a file another's owner and mode. Say whether it can then stand in for it."""
    status, current = old.stat(), new.stat()
    try:
        if (status.st_uid, status.st_gid) != (current.st_uid, current.st_gid):
            os.chown(new, status.st_uid, status.st_gid)
    except PermissionError:
        return False
    finally:
        new.chmod(status.st_mode | stat.S_IWUSR)  # Windows moves and removes no read-only file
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
