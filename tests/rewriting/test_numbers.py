import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from spacy_truecase import restore
from spacy_truecase.rewriting.cardinals import cardinal
from spacy_truecase.rewriting.number_forms import readings

from ..scripted import said

ONE_READING = [
    ("two point five million dollars", "$2.5 million"),
    ("a hundred and fifteen thousand people", "115,000 people"),
    ("nought point two five percent", "0.25%"),
    ("one dollar and ten cents", "$1.10"),
    ("two and a half billion euros", "€2.5 billion"),
    ("by nine oh five a m.", "by 9:05 a.m."),
    ("at one am", "at 1 a.m."),
    ("in two thousand eighteen", "in 2018"),
    ("two thousand eighteen dollars", "$2,018"),
    ("in q three of the nineteen nineties", "in Q3 of the 1990s"),
    ("the eighteen hundreds", "the 1800s"),
    ("python three dot twelve", "python 3.12"),
    ("one seventy two dot sixteen dot zero dot one", "172.16.0.1"),
    ("the twelfth night", "the 12th night"),
    ("twenty, five", "20, five"),
    ("oh twenty came", "oh 20 came"),
    ("five to ten per cent", "5% to 10%"),
    ("two or three or four percent", "2% or 3% or 4%"),
    ("five to forty shops", "5 to 40 shops"),
    ("between two hundred and three hundred", "between 200 and 300"),
    ("between a hundred and fifty and two hundred", "between 150 and 200"),
    ("fifty to two hundred dollars", "$50 to $200"),
    ("eight hundred to two thousand dollars", "$800 to $2,000"),
    ("five to ten million dollars", "$5 million to $10 million"),
    ("five to ten million people", "5 to 10 million people"),
    ("two or three or four billion euros", "€2 billion or €3 billion or €4 billion"),
    ("forty to forty to forty five million dollars", "$40 million to $40 million to $45 million"),
    ("two or three or four million people", "2 or 3 or 4 million people"),
    ("up ten percent to ninety million dollars", "up 10% to $90 million"),
]
STAY = [
    "no one said wait a second",
    "thousands of them and a million more",
    "five to ten thousand dollars",
    "from fifty to forty thousand dollars",
    "two or three hundred guests",
    "three to four hundred million dollars",
    "eight hundred to two billion dollars",
    "two or three or four thousand dollars",
    "between one thousand and eight hundred dollars",
    "half a million dollars",
    "three quarters of a million euros",
    "twenty and three quarters",
    "a couple hundred fifty",
    "three sixteenths and one tenth",
    "five foot eleven",
]


@pytest.mark.parametrize(("text", "expected"), ONE_READING + [(text, text) for text in STAY])
def test_a_phrase_with_one_reading_needs_no_chain(write_unaided, text, expected):
    assert write_unaided(text, "numbers") == expected


CHOSEN = [
    ("in twenty/starts nineteen/joins", "in 2019"),
    ("at three/starts fifty/colon", "at 3:50"),
    ("at three/starts fifty/dot each", "at 3.50 each"),
    ("at three/starts twenty/joins maple street", "at 320 maple street"),
    ("we won twenty/starts nineteen/dash", "we won 20-19"),
    ("twenty/starts twenty/slash vision", "20/20 vision"),
    ("the forty/starts first/continues floor", "the 41st floor"),
    ("forty/starts first class tickets", "40 first class tickets"),
    ("her one/starts hundred/continues and/continues first/continues", "her 101st"),
    ("at one/starts point/continues two/continues percent", "at 1.2%"),
    ("at one point twenty/starts came", "at one point 20 came"),
    ("four dollars fifty/dot", "$4.50"),
    ("four pounds fifty/dot", "£4.50"),
    ("one/starts twenty/joins over eighty/starts", "120 over 80"),
    ("four/starts double/joins seven/joins two/joins one/joins", "47721"),
    ("oh/starts six/joins hundred/continues hours", "0600 hours"),
    ("one/starts eight/joins six/joins two/dash oh/joins four/joins nine/joins", "186-2049"),
    ("march third/starts twenty/starts twenty/joins five/continues", "march 3, 2025"),
    ("april four/starts to april twenty/starts", "april 4 to april 20"),
    ("in twenty/starts nineteen/joins ten/starts percent", "in 2019 10%"),
    ("at one/starts am i woke", "at 1 a.m. i woke"),
    ("one/starts to two percent", "1% to 2%"),
]


@pytest.mark.parametrize(("told", "expected"), CHOSEN)
def test_the_chain_chooses_among_several(write, told, expected):
    assert write(told, "numbers") == expected


@pytest.mark.parametrize("text", [said(told) for told, _ in CHOSEN])
def test_without_it_they_stay_whole(write_unaided, text):
    assert write_unaided(text, "numbers") == text


@pytest.mark.parametrize(
    "told",
    [
        "twenty/starts thirty/starts minutes",
        "five ten/starts percent",
        "at three/starts fifty/colon|dot",
        "at one point two of them",
        "which one am i",
        "you may first count one two three",
        "four dollars fifty/dot|starts",
        "one/starts twenty/joins|colon over eighty/starts",
        "april four/starts|word to april twenty/starts",
    ],
)
def test_and_where_it_is_unsure_or_finds_words(write, told):
    assert write(told, "numbers") == said(told)


def test_digits_from(write):
    told = "no one saw one/starts cat two dogs forty hens or fifty dollars"
    assert write(told, "numbers", digits_from=0) == "no one saw 1 cat 2 dogs 40 hens or $50"
    assert (
        write(told, "numbers", digits_from=100) == "no one saw one cat two dogs forty hens or $50"
    )
    with pytest.raises(ValueError, match="`digits_from` must be an integer, 0 or more"):
        restore("two", digits_from=-1)


@given(st.integers(10, 10**12), st.booleans())
def test_a_number_that_is_spelt_out_is_read_back(number, has_and):
    words = re.findall("[a-z]+", num2words(number))
    assert cardinal([word for word in words if has_and or word != "and"]) == number


@given(st.integers(1100, 2099).filter(lambda n: n % 100 and not 2000 < n < 2010))
def test_a_year_is_among_its_readings(number):
    words = tuple(re.findall("[a-z]+", num2words(number, to="year")))
    assert str(number) in [own[0].text for own in readings(words) if len(own) == 1]


def test_a_long_row_of_digits_stays(write):
    text = "one two " * 200
    assert write(text, "numbers") == text
