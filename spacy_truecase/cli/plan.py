"""Decide which file goes where, and refuse a plan that would lose one."""

import glob
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..formats.folders import visible_files
from ..formats.registry import SUFFIXES
from .messages import report


class Job(NamedTuple):
    """One input and its output."""

    source: Path | None  # None for standard input
    target: Path | None  # None for standard output
    is_alone: bool = False
    is_from_folder: bool = False


class Plan(NamedTuple):
    """All that one run is to do."""

    jobs: list[Job]
    is_whole: bool  # whether every folder could be read


def make_plan(inputs: list[str], destination: str | None, *, diff: bool, to: str | None) -> Plan:
    inputs = [found for name in inputs for found in _expand(name)]
    output = Path(destination) if destination and destination != "-" else None
    to_folder = output and (output.is_dir() or str(destination).endswith(("/", os.sep)))
    if len(inputs) == 1 and not Path(inputs[0]).is_dir() and not to_folder:
        job = Job(_find(inputs[0]), output, is_alone=True)
        _check([job], converts=bool(to))
        return Plan([job], True)
    if output and output.exists() and not output.is_dir():
        raise ValueError(f"{output} is a file. For several inputs, --output must be a folder.")

    def target(name: Path) -> Path | None:
        return output and output / (name.with_suffix(f".{to}") if to else name)

    jobs: list[Job] = []
    unread: list[OSError] = []
    for path in map(_find, inputs):
        if path is None:
            if output:
                raise ValueError("Standard input has no name. Give it a file as --output, alone.")
            jobs.append(Job(None, None))
        elif not path.is_dir():
            jobs.append(Job(path, target(Path(path.name))))
        elif destination or diff:
            files = _list(path, output, unread)
            jobs += [Job(f, target(f.relative_to(path)), is_from_folder=True) for f in files]
        else:
            raise ValueError(f"{path} is a folder. Name a folder for the results with --output.")
    _check(jobs, converts=bool(to))
    return Plan(jobs, not unread)


def _expand(name: str) -> list[str]:
    """Expand a wildcard that no shell has, as on Windows."""
    return [name] if os.path.lexists(name) else sorted(glob.glob(name)) or [name]


def _find(name: str) -> Path | None:
    if name != "-" and not os.path.exists(name):
        problem = "is a link that leads to no file" if os.path.islink(name) else "does not exist"
        raise ValueError(f"{name} {problem}. Give a file or a folder, or pipe text in.")
    return None if name == "-" else Path(name)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` would raise on a loop of links


def _list(folder: Path, output: Path | None, unread: list[OSError]) -> list[Path]:
    """Return the files to restore."""

    def note(error: OSError) -> None:
        unread.append(error)
        report(f"{error.filename}: cannot be read ({error.strerror}). Allow it, or move it away.")

    files = visible_files(folder, note)
    is_inside = output and _real(folder) in _real(output).parents
    if output and is_inside and any(_real(output) in _real(file).parents for file in files):
        raise ValueError(
            f"{output} is inside {folder} and holds files, which would be among the inputs. Empty "
            "it, or give an --output folder outside."
        )
    # A broken link stays in, to be reported. A named pipe would wait for ever.
    known = [f for f in files if f.suffix.lower() in SUFFIXES and (f.is_file() or not f.exists())]
    if not known:
        raise ValueError(f"{folder} holds no {', '.join(SUFFIXES)} file. Name other files singly.")
    if skipped := len(files) - len(known):
        report(f"{folder}: skipping {skipped} file(s) that are none of {', '.join(SUFFIXES)}.")
    return known


def _identity(path: Path) -> object:
    """Return what two names of one file share, through links and on a disk that ignores case."""
    try:
        status = path.stat()
    except OSError:
        return _real(path)
    return status.st_dev, status.st_ino


def _check(jobs: list[Job], *, converts: bool) -> None:
    inputs = {_identity(job.source): job.source for job in jobs if job.source}
    writers: dict[object, Path | None] = {}
    for source, target, *_ in jobs:
        if not target:
            _check_standard_output(inputs)
            continue
        read, written = source and _identity(source), _identity(target)
        first = writers.setdefault(written, source)
        if (first and _identity(first)) != read:
            raise ValueError(
                f"{first} and {source} would both be written to {target}. "
                "Restore them to different folders."
            )
        if written in inputs and (written != read or converts):
            raise ValueError(
                f"The result of {source} would replace {target}, which is among the inputs. "
                "Give an --output folder outside them."
            )


def _check_standard_output(inputs: dict[object, Path]) -> None:
    with suppress(OSError):  # it may be no file at all
        status = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(status.st_mode) and (same := inputs.get((status.st_dev, status.st_ino))):
            raise ValueError(
                f"Standard output goes to the input {same}. To restore it in place, use --output."
            )
