"""Kinds of input that people send."""

from unicodedata import normalize

import pytest

from spacy_truecase import restore


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("helen keller sailed to japan in october", "Helen Keller sailed to Japan in October"),
        ("you may see us in may.", "You may see us in May."),
        ("the fbi took his ipad.", "The FBI took his iPad."),
        ("tom o'connor met mary-jane mccarthy.", "Tom O'Connor met Mary-Jane McCarthy."),
        ("I DON'T WANNA MISS THE TRAIN TO BERLIN", "I don't wanna miss the train to Berlin"),
        ("Toyota Plans To Close Two Plants In Texas", "Toyota plans to close two plants in Texas"),
        ("i told QuIxOtE about spain.", "I told QuIxOtE about Spain."),
        ("i’m sure they didn’t see anna’s dog.", "I’m sure they didn’t see Anna’s dog."),
        ("$home holds $12 and `london`.", "$home holds $12 and `london`."),
        (
            "mail rome@example.com or @rome about #rome",
            "Mail rome@example.com or @rome about #rome",
        ),
        ("\tin rome.\r\n\r\n  then\u00a0 in oslo.\r", "\tIn Rome.\r\n\r\n  Then\u00a0 in Oslo.\r"),
        ("we saw москва and 東京 🙂", "We saw москва and 東京 🙂"),
        ("ΟΔΟΣ ΑΘΗΝΑΣ", "ΟΔΟΣ ΑΘΗΝΑΣ"),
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
        ("ANNA LEE: thank you\nBO: i am here", "ANNA LEE: Thank you.\nBO: I am here."),
        ("speaker 1: thank you\nspeaker 2: see you", "speaker 1: Thank you.\nspeaker 2: See you."),
        ("anna: thank you\n[00:12] bo: i am here", "anna: Thank you.\n[00:12] bo: I am here."),
        ("JO: WE ARE IN ROME", "JO: We are in Rome."),
        ("we need the\nfollowing: a pen.", "We need the\nfollowing: a pen."),
        ("привет как дела", "привет как дела"),
        ('we called it "the end"', 'We called it "the end".'),
        ("go to https://example.com/a", "Go to https://example.com/a."),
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
