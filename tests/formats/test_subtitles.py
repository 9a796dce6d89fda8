import pytest

pytestmark = pytest.mark.usefixtures("script")

A, B = "00:00:01,000 --> 00:00:02,000", "00:00:02,000 --> 00:00:03,000"
ASS = """[Script Info]
Title: a trip to paris

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,about paris
Dialogue: 0,0:00:00.00,0:00:01.00,Sign,,0,0,0,,{\\p1}m 0 0 l 100 0{\\p0}
Dialogue: 0,0:00:01.00,0:00:02.00,Default,anna,0,0,0,,{\\i1}^we\\hflew{check this}\\nto
Dialogue: 0,0:00:02.00,0:00:03.00,Default,anna,0,0,0,,^new\\N^york$
"""


def check(run, name, marked, flags=""):
    """In `marked`, ^ stands before a letter that becomes a capital, and $ for an added period."""
    first, *rest = marked.replace("$", ".").split("^")
    expected = first + "".join(part[0].upper() + part[1:] for part in rest)
    source = marked.replace("^", "").replace("$", "")
    assert run(f"restore {name} {flags}", {name: source}) == (0, expected, "")


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("a.srt", f"1\n{A}\n^we flew\n\nto\n\n2\n{B}\n\n^paris$\n"),
        ("a.srt", f"1\n{A}\n^we flew to\n\n2\n{B}\n^paris$\n".replace("\n", "\r\r\n")),
        ("a.srt", f"1\n{A}\n^we flew to ^paris$\n\n\x1a"),
        ("a.srt", f"1\n{A}\n^we flew to ^paris$\x1a"),
        ("a.srt", "1\n-00:00:01,000 --> 00:00:-0,500\n^we flew to ^paris$\n"),
        ("a.srt", f"1\n{A}\n{{y:i}}^we flew\\hto\\N^paris$\n"),
        ("a.vtt", f"WEBVTT\n\nFUTURE block\nabout paris\n\n{A}\n^we flew to ^paris$\n\nstray\n"),
        ("a.vtt", f"WEBVTT\n\n{A}\n<c{'.colour' * 20}>^we flew to ^paris$</c>\n"),
        ("a.vtt", f'WEBVTT\n\n{A}\n{{\n "city": "in paris"\n}}\n\n{B}\nimg.jpg#xywh=0,0,160,90\n'),
        ("a.vtt", f"WEBVTT\nKind: metadata\n\n{A}\nin paris\n"),
        ("a.sbv", "0:00:01.000,0:00:02.000\n^we flew[br]to\n\n0:00:02.000,0:00:03.000\n^paris$\n"),
        ("captions", "0:00:01.000,0:00:02.000\n^we flew to ^paris$\n"),
        ("a.ass", ASS),
    ],
)
def test_only_speech_changes(run, name, marked):
    check(run, name, marked)


def test_a_broken_timing_is_not_taken_for_speech(run):
    errors = run("restore a.srt", {"a.srt": f"1\n{A}\nhi\n\n2\n{B.replace('-->', '->')}\nho\n"})[2]
    assert "line 6" in errors


@pytest.mark.parametrize(
    "second",
    [
        "00:10:02,000 --> 00:10:03,000\n",
        *(f"{B}\n{sign}" for sign in ("&gt;&gt; ", "– ", "—", "[SPEAKER_01]: ", "<v Bo>")),
    ],
)
def test_a_silence_or_a_new_speaker_ends_a_sentence(run, second):
    check(
        run, "a.vtt", f"WEBVTT\n\n{A}\n<v Al>^we flew to ^paris$\n\n{second}^and we had dinner$\n"
    )


ROLLING = """WEBVTT

00:00.000 --> 00:02.000
\x20
^we<00:00.500><c> flew</c><00:01.000><c> to</c>

00:02.000 --> 00:02.010
^we flew to
\x20

00:02.010 --> 00:04.000
^we flew to
^new<00:03.000><c> ^york$</c>

00:04.000 --> 00:04.010
^new ^york$
"""
HIGHLIGHTED = f"1\n{A}\n<u>^thank</u> you$\n\n2\n{B}\n^thank <u>you$</u>\n"


@pytest.mark.parametrize(
    ("name", "marked", "text"),
    [
        ("a.vtt", ROLLING, "We flew to New York.\n"),
        ("a.srt", HIGHLIGHTED, "Thank you.\n"),
        ("a.srt", f"1\n{A}\n^thank you$\n\n2\n{B}\n^thank you$\n", "Thank you. Thank you.\n"),
    ],
)
def test_rolling_captions_are_read_once(run, name, marked, text):
    check(run, name, marked)
    assert run(f"restore {name} --to txt")[1] == text


def dialogue(*lines):
    rows = (f"Dialogue: 0,0:00:0{t}.00,0:00:0{t + 1}.00,,,0,0,0,,{text}\n" for t, text in lines)
    return "[Script Info]\n[Events]\n" + "".join(rows)


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        (
            "a.ass",
            dialogue((1, "{\\bord4}^we flew to"), (1, "^we flew to"), *[(2, "^paris$")] * 2),
        ),
        ("a.ass", dialogue((1, "^we flew to ^pa{sic}ris$"))),
        ("a.vtt", f"WEBVTT\n\n{A}\n^we flew to <ruby>^paris$<rt>pa ree</rt></ruby>\n"),
    ],
)
def test_layers_comments_and_glosses_are_no_speech(run, name, marked):
    check(run, name, marked)
    assert run(f"restore {name} --to txt")[1] == "We flew to Paris.\n"


def test_references_are_escaped_once(script, run):
    script(names="AT&T")
    source = f"WEBVTT\n\n{A}\n<v Al &amp; Bo>call at&amp;t\n"
    for flags in ("", "--to vtt"):
        output = run(f"restore {flags}", stdin=source)[1]
        assert output.endswith("\n<v Al &amp; Bo>Call AT&amp;T.\n")
