import errno
import json
import subprocess

import pytest

from spacy_truecase.cli.messages import is_closed_pipe
from spacy_truecase.formats import text_files

from ..helpers import COMMAND, SAMPLE

pytestmark = pytest.mark.usefixtures("script")


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ("", "we flew to paris\r\n", "We flew to Paris.\r\n"),
        ("", "", ""),
        ("--no-case", "we flew to paris", "we flew to paris."),
        ("--no-punct", "we flew to paris", "We flew to Paris"),
        ("--overwrite", "we FLEW to paris", "We flew to Paris."),
        ("--terms terms.txt", "we flew to paris", "We FLEW To Paris."),
        ("--lines", "we flew home\rand slept\r\n\n", "We flew home.\rAnd slept.\r\n\n"),
        ("--format csv --field a", "a\nthank you\n", "a\nThank you.\n"),
        ("", '{"text": "thank you"}', '{"text": "Thank you."}'),
        ("--diff", "We flew to paris.\x1b", "We flew to \x1b[32mParis\x1b[0m.\\x1b"),
    ],
)
def test_standard_input(run, options, text, expected):
    terms = {"terms.txt": "\ufeffFLEW To\r\n\r\n"}
    assert run(f"restore {options}", terms, stdin=text) == (0, expected, "")


def test_the_diff_marks_doubt(run, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert run("restore --diff", stdin="thank you")[1] == "[Thank] you[.]"
    monkeypatch.setattr("spacy_truecase.cli.diff.DOUBT", 1.1)
    assert run("restore --diff", stdin='{"text": "thank you"}')[1] == "{Thank} you{.}\n"


SRT = """1
00:00:01,000 --> 00:00:02,000 X1:10
<i>{} flew all the</i>
way to

2
00:00:02,000 --> 00:00:03,000
{}
3
00:00:04,000 --> 00:00:05,000
[music]
"""
VTT = """WEBVTT a title
Kind: captions

STYLE
::cue(b) {{ color: red }}

NOTE about paris
and more

intro
00:01.000 --> 00:02.000 align:start
\x20
<v anna>{}<00:01.500><c> flew to</c>

00:02.000 --> 00:03.000
{}"""


@pytest.mark.parametrize(
    ("name", "template", "before", "after"),
    [
        ("a.srt", SRT, ["we", "paris"], ["We", "Paris."]),
        ("a.unknown", SRT, ["WE", "PARIS."], ["WE", "PARIS."]),
        ("a.vtt", VTT, ["we", "paris"], ["We", "Paris."]),
        (
            "a.jsonl",
            '{{ "n":1.50, "x":{{"text":"a"}},"text" : "{}", "z":"\\/"}}\n\n{{"text": null}}\n',
            ["we like caf\\u00e9s"],
            ["We like caf\\u00e9s."],
        ),
        ("a.jsonl", '{{"text": "{} \\ud83d 5°!"}}', ["we like paris,"], ["We like Paris,"]),
        (
            "a.csv",
            'id,text,note\n"01",{},"a ""b""\nc"\n\n,,\n02,"{}",x\n03\n',
            ["yes i do", 'we flew\nto ""paris""'],
            ['"Yes, I do."', 'We flew\nto ""Paris"".'],
        ),
        ("a.csv", "An export\n\nid; Text \n1,5;{}", ["yes i do"], ["Yes, I do."]),
        ("a.tsv", "text\tid\n{}\t1\n", ["yes i do"], ["Yes, I do."]),
        ("a.txt", "{}\n", ["we like cafés"], ["We like cafés."]),
    ],
)
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_only_the_text_changes(run, tmp_path, name, template, before, after, encoding, newline):
    source, expected = (
        template.format(*texts).replace("\n", newline).encode(encoding) for texts in (before, after)
    )
    options = "--encoding cp1252" * (encoding == "cp1252")
    assert run(f"restore {name} -o out {options}", {name: source}) == (0, "", "")
    assert (tmp_path / "out").read_bytes() == expected


def test_standard_output_is_utf8(run):
    assert run("restore a", {"a": "we like cafés".encode("utf-16")})[1] == "We like cafés."


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", "a\nb\ncafé".encode("cp1252"), "line 3 is not valid utf-8"),
        ("a.txt", "abc".encode("utf-16-le"), "--encoding utf-16"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2 is not JSON"),
        ("a.jsonl", '{"body": "a"}', "line 1 has no key 'text'. Set --field to one of ['body']"),
        ("a.jsonl", '\n{"text": 5}', "line 2 has 5 for 'text'"),
        ("a.jsonl", "[1]", "line 1 is not a JSON object"),
        ("a.json", "[1]", "The known results are those of Whisper"),
        ("a.jsonl", "x" * 2000, "line 1 is longer than the limit"),
        ("a.csv", "id;body\n", "Set --field to a name in the header: ['id', 'body']"),
        ("a.csv", "text,text\n", "twice"),
        ("a.csv", 'id,text\n1,"a\nb"\n2,yes, i do\n', "line 4 has 3 cells"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "line 2 is not a valid row"),
        ("a.srt", "1\n00:00:01,000 -> 00:00:02,000\nhi\n", "line 1 ('1') belongs to no cue"),
    ],
)
def test_a_bad_file_is_explained_and_replaces_nothing(
    run, tmp_path, monkeypatch, name, data, message
):
    monkeypatch.setattr(text_files, "MAX_LINE", 1000)
    status, _, errors = run(f"restore {name} -o out", {name: data, "out": "precious"})
    assert status == 1
    assert errors.startswith(f"spacy-truecase: {name}: ")
    assert message in errors
    assert (tmp_path / "out").read_text() == "precious"
    assert {path.name for path in tmp_path.iterdir()} == {name, "out"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("restore nowhere.txt", "nowhere.txt does not exist"),
        ("restore in", "--output"),
        ("restore in -o a.txt", "must be a folder"),
        ("restore a.txt in/a.txt -o out", "would both be written"),
        ("restore a.txt --diff -o a.txt", "Leave out --output"),
        ("restore a.txt --model in", "not a spaCy pipeline"),
        ("restore a.txt --terms nowhere", "nowhere"),
        ("restore --field text", "--format"),
        ("restore a.txt --field text", "--format"),
        ("evaluate a.txt", "no capitals"),
        ("evaluate a.txt --no-case --no-punct", "nothing to score"),
    ],
)
def test_wrong_arguments(run, arguments, message):
    status, output, errors = run(arguments, {"a.txt": "hi", "in/a.txt": "hi"})
    assert (status, output) == (1, "")
    assert message in errors


def test_a_folder(run, tmp_path):
    contents = {"in/a.jsonl": "{", "in/b/c.txt": "thank you", "in/d.png": "", "in/.e.txt": ""}
    status, _, errors = run("restore in -o in/out", contents)
    assert status == 1
    assert "a.jsonl: line 1" in errors
    assert "skipping 1 file" in errors
    written = [path for path in (tmp_path / "in/out").rglob("*") if path.is_file()]
    assert written == [tmp_path / "in/out/b/c.txt"]
    assert written[0].read_text() == "Thank you."
    assert "holds files" in run("restore in -o in/out")[2]


def test_a_slash_names_a_folder(run, tmp_path):
    run("restore a.txt -o new/", {"a.txt": "thank you"})
    assert (tmp_path / "new/a.txt").read_text() == "Thank you."


def test_in_place(run, tmp_path):
    run("restore a.txt -o a.txt", {"a.txt": "thank you"})
    assert (tmp_path / "a.txt").read_text() == "Thank you."


@pytest.mark.slow
def test_a_trained_model(run, tiny, tmp_path):
    tiny.to_disk(tmp_path / "tiny")
    text = "she works for mctavish a small firm"
    assert run("restore --model tiny", stdin=text)[1] == tiny(text)._.restored_text
    (tmp_path / "a.txt").write_text("Did NASA call Today? Yes they rang Anna's iPhone twice.")
    rows = [line.split() for line in run("evaluate a.txt --model tiny")[1].splitlines()]
    assert ["case", "100.0", "83.3", "90.9", "6"] in rows
    assert ["marks", "66.7", "100.0", "80.0", "2"] in rows
    assert ["1", "Today", "today"] in rows
    assert ["1", "yes", "yes,"] in rows


@pytest.mark.parametrize(("option", "absent"), [("--no-case", "case"), ("--no-punct", "marks")])
def test_evaluate_one_task(run, option, absent):
    status, output, _ = run(f"evaluate a.txt {option}", {"a.txt": SAMPLE.read_bytes()})
    assert status == 0
    assert {"case", "marks"} - set(output.split()) == {absent}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_two_processes_give_the_same(run):
    lines = "".join(json.dumps({"text": f"we flew to paris {i} times"}) + "\n" for i in range(3000))
    _, expected, _ = run("restore a.jsonl", {"a.jsonl": lines})
    assert run("restore a.jsonl --n-process 2")[1] == expected
    assert expected.count("Paris") == 3000


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "a.txt").write_text("thank you\n\n" * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*COMMAND, "restore", tmp_path / "a.txt", "--model", "en"]
    with subprocess.Popen(command, **pipes) as process:
        assert process.stdout.read(10) == b"Thank you."
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_a_wildcard_that_no_shell_expanded(run):
    assert run("restore *.txt", {"a.txt": "i do", "b.txt": "thank you"})[1] == "I do.\nThank you."


def test_a_closed_pipe_on_windows(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))


@pytest.mark.parametrize(
    ("name", "data", "flags"),
    [
        ("a.txt", "We flew to Paris\nHill.", ""),
        ("a.csv", "id;said\n1;We flew to Paris Hill.\n", "--field said"),
        ("a.srt", "00:01,000 --> 00:02,000\n<i>We flew to</i>\nParis Hill.\n", ""),
    ],
)
def test_evaluate_reads_what_restore_reads(run, name, data, flags):
    scores = json.loads(run(f"evaluate {name} --json {flags}", {name: data})[1])
    assert (scores["words"], scores["case"]["p"], scores["case"]["count"]) == (5, 1, 3)
    assert scores["case_errors"] == [{"expected": "Hill", "restored": "hill", "count": 1}]


def test_evaluate_may_take_each_line_alone(run):
    files = {"a.txt": "We flew.\nWe sat.\n"}
    whole, lines = (
        json.loads(run(f"evaluate a.txt --json {f}", files)[1]) for f in ("", "--lines")
    )
    assert (whole["case"]["r"], lines["case"]["r"]) == (0.5, 1)
