"""Kinds of input that people send."""

from unicodedata import normalize

import pytest

from spacy_truecase import restore
from spacy_truecase.text import chunks

from ..scripted import Meddler

NAMES = """FBI iPad O'Connor Mary Jane McCarthy I'm Anna’s Bangor MacLeod iPhone Renée R&D U.S Ph.D
Brown"""
SENTENCES = """What is your name?
I met Mrs. Brown at noon.
I met Mrs. Brown in the U.S.
It is n't NASA 's fault.
He said so. We left. Then it rained.
Bring pens, paper, etc. and a map.
Dr. Ames left the U.S. on Friday."""


@pytest.fixture(autouse=True)
def model(script):
    return script(SENTENCES, NAMES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the fbi took his ipad.", "The FBI took his iPad."),
        ("tom o'connor met mary-jane mccarthy.", "Tom O'Connor met Mary-Jane McCarthy."),
        ("i told QuIxOtE about spain.", "I told QuIxOtE about Spain."),
        ("i’m sure they didn’t see anna’s dog.", "I’m sure they didn’t see Anna’s dog."),
        ("$home holds $12 and `london`.", "$home holds $12 and `london`."),
        (
            "mail rome@example.com or @rome about #rome",
            "Mail rome@example.com or @rome about #rome",
        ),
        ("\tin rome.\r\n\r\n  then\u00a0 in oslo.\r", "\tIn Rome.\r\n\r\n  Then\u00a0 in Oslo.\r"),
        ('he said so. "we left." then it rained', 'He said so. "We left." Then it rained'),
        ("bring pens, paper, etc. and a map.", "Bring pens, paper, etc. and a map."),
        ("he came. it is n't nasa 's fault .", "He came. It is n't NASA 's fault ."),
    ],
)
def test_case(text, expected):
    assert restore(text, punct=False) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("WHAT IS YOUR NAME", "What is your name?"),
        ("i met mrs brown at noon", "I met Mrs. Brown at noon."),
        ("i met mrs. brown in the u.s.", "I met Mrs. Brown in the U.S."),
        ("The door is open. you can go in", "The door is open. You can go in."),
        ("we paid 3,400.75 euros at 10:45", "We paid 3,400.75 euros at 10:45."),
        ("we walked to the\nstation in the rain", "We walked to the\nstation in the rain."),
        ("we walked to the park\n\nand went home", "We walked to the park.\n\nAnd went home."),
        ("- thank you\n- see you soon", "- Thank you.\n- See you soon."),
        (">> thank you\n>> see you soon", ">> Thank you.\n>> See you soon."),
        ("[music] thank you [sound of london]", "[music] Thank you. [sound of london]"),
        ('<font color="red">we love paris</font>', '<font color="red">We love Paris.</font>'),
        ("{\\an8}<i>we love paris</i>", "{\\an8}<i>We love Paris.</i>"),
        ("<p>thank you</p><p>see you soon</p>", "<p>Thank you.</p><p>See you soon.</p>"),
        ("\x1b[32mwe love paris\x1b[0m", "\x1b[32mWe love Paris.\x1b[0m"),
        ("we like fish &amp; chips", "We like fish &amp; chips."),
        ('he said it was "very good"', 'He said it was "very good".'),
        ("go to https://example.com/a", "Go to https://example.com/a"),
    ],
)
def test_case_and_marks(text, expected):
    assert restore(text) == expected
    assert restore(expected) == expected


def test_separate_accents_give_the_same_result():
    text, terms = "zoë and rené met in a café in são paulo at éclairdb", ["ÉclairDB"]
    expected = normalize("NFD", restore(text, terms=terms))
    assert restore(normalize("NFD", text), terms=terms) == expected


def test_clean_text_is_left_alone():
    text = (
        'Dr. Ames, 54, left the U.S. on Friday (she said so). "Is it far?" he asked.\n\n'
        "It wasn't; the ferry -- an old one -- took two hours!\n"
    )
    assert restore(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I DON&#39;T LIKE THE CAF&Eacute; IN ROME.", "I don&#39;t like the caf&Eacute; in Rome."),
        ("ren&eacute;e works in r&amp;d.", "Ren&eacute;e works in R&amp;D."),
        ("the u.s. gave her a ph.d.", "The U.S. gave her a Ph.D."),
    ],
)
def test_more_case(text, expected):
    assert restore(text, punct=False) == expected


@pytest.mark.parametrize(
    "kept",
    """bit.ly/london|paris.fr?city=rome|192.168.0.1:80/john|@mary-jane|r/london|london.rs|john.wav
|docs/paris/notes|john_smith|paris.open()|__london__|9f86d081884c|ab12cd34ef|%(city)s|{london}
|{{ paris }}|%appdata%
|&sup3;|.gitignore|.env.local|[in paris](london/rome)|``in paris``
|\n~~~\nin paris\n\nand rome\n~~~\n""".replace("\n|", "|").split("|"),
)
def test_what_is_no_prose_is_kept(script, kept):
    script(kind=Meddler)
    for text in (f"we use {kept} in london", f"so {kept}"):
        assert kept in restore(text).replace(".\n", "\n")


def test_a_block_of_code_is_not_cut_from_its_fence(monkeypatch):
    code = "```\n" + "print paris\n\n" * 9 + "```\n"
    monkeypatch.setattr(chunks, "SIZE", 333)
    monkeypatch.setattr(chunks, "CONTEXT", 50)
    assert restore(f"thank you very much\n\n{code}" * 9).count(code) == 9


CODE = [
    "```\nprint paris\n```",
    "- ~~~sh\n  pip install rome\n  ~~~",
    "1. ```\n   cd rome\n\n   ls\n   ```",
    "> ```\n> import paris\n> ```",
    "````md\n```\nin paris\n```\n````",
    "<script>\nvar paris = 1\n\nrun it\n</script>",
    "<PRE class='a'>in paris</PRE>",
    "<!-- in\n\nparis -->",
]


@pytest.mark.parametrize("code", CODE)
def test_code_is_kept(script, code):
    script(kind=Meddler)
    assert restore(f"so\n\n{code}\n\nso") == f"So.\n\n{code}\n\nSo."


@pytest.mark.parametrize("end", ["", "```\n"])
def test_a_fence_may_be_long_or_open(end):
    code = "```\n" + "print paris\n\n" * 9000 + end
    assert restore(f"thank you\n\n{code}") == f"Thank you.\n\n{code}"


def test_front_matter_is_kept():
    head = "---\ntitle: in paris\n---\n"
    assert restore(head + "thank you") == head + "Thank you."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("see bbc.it for more", "See bbc.it for more."),
        ("WE WALKED TO THE\r\r\nSTATION.", "We walked to the\r\r\nstation."),
    ],
)
def test_how_people_type(script, text, expected):
    script("We left the house. It was late.\nIs it far? We can walk.\nGood game. #rome")
    assert restore(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "put the <script> tag last\n\nwe flew to paris",
            "Put the <script> tag last.\n\nWe flew to Paris.",
        ),
        (
            "open with <!-- always\n\nwe flew to paris",
            "Open with <!-- always.\n\nWe flew to Paris.",
        ),
        ("intro\n~~~~~\n\nwe flew to paris", "Intro\n~~~~~\n\nWe flew to Paris."),
        (
            "so\n\n~~~\n\nso\n\n~~~\n\nwe flew to paris",
            "So.\n\n~~~\n\nSo.\n\n~~~\n\nWe flew to Paris.",
        ),
    ],
)
def test_a_mention_or_a_rule_stops_nothing(script, text, expected):
    assert restore(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we saw london/paris/rome", "We saw London/Paris/Rome"),
        ("pull origin/paris", "Pull origin/paris"),
        ("IT FAILED [SEE THE REPORT] IN ROME.", "It failed [see the report] in Rome."),
        ("[DOOR SLAMS] WE LEFT.", "[DOOR SLAMS] We left."),
    ],
)
def test_prose_is_not_taken_for_code(script, text, expected):
    assert restore(text, punct=False) == expected
