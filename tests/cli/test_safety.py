"""Whatever the command is asked, and whatever befalls it, no file of the user's is harmed."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spacy_truecase.formats import output

from ..helpers import COMMAND

pytestmark = pytest.mark.usefixtures("script")

linux = pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs /proc")


@pytest.mark.parametrize(
    ("arguments", "contents"),
    [
        ("e -o e/sub", {"e/a.txt": "one", "e/sub/a.txt": "two"}),
        ("g -o .", {"g/a.txt": "one", "g/g/a.txt": "two"}),
        (
            "a/x.txt b/y.txt b -o a/..//b/../a/../b/",
            {"a/x.txt": "one", "b/x.txt": "", "b/y.txt": ""},
        ),
        ("a.srt --to txt -o a.srt", {"a.srt": "00:01,000 --> 00:02,000\nhi"}),
    ],
)
def test_no_input_is_replaced_by_other_text(run, tmp_path, arguments, contents):
    status, _, errors = run(f"restore {arguments}", contents)
    assert status == 1
    assert "among the inputs" in errors or "would both be written" in errors
    files = (path for path in tmp_path.rglob("*") if path.is_file())
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in files} == contents


def test_a_link_to_another_input_is_seen_through(run, tmp_path):
    run("restore in/a.txt", {"in/a.txt": "one", "in/b.txt": "two", "out/c.txt": ""})
    (tmp_path / "out/a.txt").symlink_to("../in/b.txt")
    assert run("restore in -o out")[0] == 1
    assert (tmp_path / "in/b.txt").read_text() == "two"


def test_a_folder_in_place(run, tmp_path):
    assert run("restore in -o in", {"in/a.txt": "thank you", "in/in/a.txt": "i do"})[0] == 0
    assert (tmp_path / "in/in/a.txt").read_text() == "I do."


def test_files_on_standard_output_keep_their_own_lines(run):
    contents = {"a.jsonl": '{"text": "thank you"}', "b.jsonl": '\ufeff{"text": "i do"}\n'}
    expected = '{"text": "Thank you."}\n{"text": "I do."}\n'
    assert run("restore a.jsonl b.jsonl -o -", contents) == (0, expected, "")
    assert not Path("-").exists()


@linux
def test_an_open_file_is_added_to(run, tmp_path):
    with (tmp_path / "log").open("ab") as log:
        log.write(b"earlier\n")
        log.flush()
        (tmp_path / "link").symlink_to(f"/dev/fd/{log.fileno()}")
        assert run("restore -o link", stdin="thank you")[0] == 0
    assert (tmp_path / "log").read_text() == "earlier\nThank you."


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="needs to give a file away")
@pytest.mark.parametrize("may_chown", [True, False])
def test_in_place_keeps_the_owner_and_the_mode(run, tmp_path, monkeypatch, may_chown):
    def refuse(*arguments):
        raise PermissionError

    (path := tmp_path / "a.txt").write_text("thank you")
    os.chown(path, 1234, 5678)
    path.chmod(0o640)
    if not may_chown:
        monkeypatch.setattr(output.os, "chown", refuse)
    run("restore a.txt -o a.txt")
    status = path.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o640)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [
        ("a.txt", "Thank you.")
    ]


def test_a_folder_that_cannot_be_read_is_a_failure(run, tmp_path, monkeypatch):
    def scan(path, real=os.scandir):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", str(path))
        return real(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scan)
        status, _, errors = run("restore in -o out", {"in/a.txt": "i do", "in/locked/b.txt": ""})
    assert (status, "locked: cannot be read" in errors) == (1, True)
    assert (tmp_path / "out/a.txt").read_text() == "I do."


@pytest.mark.parametrize("arguments", ["in -o out", "in/loop.txt", "in/a.txt -o in/loop.txt"])
def test_a_loop_of_links_is_named(run, tmp_path, arguments):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/loop.txt").symlink_to("loop.txt")
    status, _, errors = run(f"restore {arguments}", {"in/a.txt": "i do"})
    assert (status, "link" in errors) == (1, True)


@pytest.mark.parametrize(
    ("name", "template"),
    [("a.txt", "{}"), ("a.srt", "1\n00:01,000 --> 00:02,000 \x1b[2J\n{}"), ("a.csv", 'text\n"{}"')],
)
def test_a_diff_gives_the_terminal_no_orders(run, monkeypatch, name, template):
    monkeypatch.setenv("NO_COLOR", "1")
    shown = run(f"restore {name} --diff", {name: template.format("pay \u202eten\rnow \u2066")})[1]
    assert not set(shown) & set("\r\u202e\u2066\x1b")
    assert "\\u202e" in shown


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    """The limit only turns a hang into a failure."""
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.05)
    raise TimeoutError


@linux
@pytest.mark.slow
@pytest.mark.parametrize("victim", ["worker", "parent", "interrupts"])
def test_a_killed_run_leaves_nothing_behind(tmp_path, victim):
    (tmp_path / "a.txt").write_text("thank you very much\n\n" * 200_000)
    (tmp_path / "out").write_text("precious")
    command = [*COMMAND, "restore", "a.txt", "-o", "out", "--n-process", "2", "--model", "en"]
    # A test run that a shell started in the background would hand down its deafness to Ctrl-C.
    command[2] = f"import signal as s; s.signal(s.SIGINT, s.default_int_handler); {command[2]}"
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        workers = wait_until(lambda: len(pids := children.read_text().split()) >= 2 and pids)
        time.sleep(0.5)  # Python drops an interrupt that arrives in the midst of a fork
        if victim == "interrupts":
            for _ in range(2):
                process.send_signal(signal.SIGINT)
                time.sleep(0.002)
        else:
            os.kill(int(workers[-1]) if victim == "worker" else process.pid, signal.SIGKILL)
        errors = process.communicate(timeout=60)[1]
    assert process.returncode != 0
    assert ("A worker died" in errors) == (victim == "worker")
    wait_until(lambda: not any(map(is_alive, workers)))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "out"]
    assert (tmp_path / "out").read_text() == "precious"


def test_a_write_protected_file_stays(run, tmp_path):
    (path := tmp_path / "a.txt").write_text("thank you")
    path.chmod(0o444)
    assert "write-protected" in run("restore a.txt -o a.txt")[2]
    assert path.read_text() == "thank you"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such mode")
def test_a_draft_is_never_read_only(tmp_path, monkeypatch):
    """Windows could neither move nor remove it."""
    path, modes, replace = tmp_path / "a", [], os.replace
    path.touch()
    path.chmod(0o464)
    monkeypatch.setattr(os, "access", lambda *arguments: True)
    monkeypatch.setattr(os, "replace", lambda a, b: (modes.append(a.stat().st_mode), replace(a, b)))
    with output.replace_when_complete(path) as file:
        file.write(b"new")
    assert (modes[0] & 0o777, path.stat().st_mode & 0o777) == (0o664, 0o464)
