import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from spacy_truecase import restore
from spacy_truecase.rewriting.cardinals import cardinal, year

from ..scripted import Hyphenating


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two point five million dollars", "$2.5 million"),
        ("a hundred and fifteen thousand people", "115,000 people"),
        ("twelve percent in twenty nineteen", "12% in 2019"),
        ("five to ten per cent", "5% to 10%"),
        ("between two hundred and three hundred", "between 200 and 300"),
        ("one dollar and ten cents", "$1.10"),
        ("two and a half billion euros", "€2.5 billion"),
        ("at three thirty on march third twenty twenty five", "at 3:30 on march 3, 2025"),
        ("by nine oh five a m.", "by 9:05 a.m."),
        ("december twenty nine two thousand eighteen", "december 29, 2018"),
        ("in q three of the nineteen nineties", "in Q3 of the 1990s"),
        ("dial five five five one two one two", "dial 555-1212"),
        ("the twenty first floor", "the 21st floor"),
        ("in twenty twenty one twenty twenty two", "in 2021 2022"),
        ("no one said wait a second", "no one said wait a second"),
        ("thousands of them and a million more", "thousands of them and a million more"),
        ("you may first count one two three", "you may first count one two three"),
        ("it costs one fifty", "it costs one fifty"),
        ("twenty twenty five percent", "twenty twenty five percent"),
        (
            "a twenty second wait at this point two men came",
            "a twenty second wait at this point two men came",
        ),
        ("twenty, five", "20, five"),
    ],
)
def test_numbers(script, text, expected):
    script(kind=Hyphenating)
    assert restore(text, rewrite="numbers", case=False, punct=False) == expected


@given(st.integers(10, 10**12), st.booleans())
def test_a_number_that_is_spelt_out_is_read_back(number, has_and):
    words = re.findall("[a-z]+", num2words(number))
    assert cardinal([word for word in words if has_and or word != "and"]) == number


@given(st.integers(1400, 2099).filter(lambda n: n % 100 and not 2000 < n < 2010))
def test_so_is_a_year(number):
    assert year(re.findall("[a-z]+", num2words(number, to="year"))) == number
