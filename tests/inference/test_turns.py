import pytest

from spacy_truecase import restore_transcript

FIRST, SECOND = "did you send the report to the board", "yes i sent it on monday morning"


def heard(change, pause_at=8, pause=0.6):
    """Return both sentences, with the second speaker from that word on."""
    return [
        {
            "word": word,
            "start": (start := 0.3 * i + (pause if i >= pause_at else 0)),
            "end": start + 0.3,
            "speaker": "A" if i < change else "B",
        }
        for i, word in enumerate(f"{FIRST} {SECOND}".split())
    ]


def turns(result, **options):
    return [word.speaker for word in restore_transcript(result, **options).words].count("A")


@pytest.mark.parametrize("change", [6, 7, 8, 9, 10])
def test_a_change_of_speaker_moves_to_the_end_of_the_sentence(change):
    transcript = restore_transcript(heard(change), repunctuate=True)
    assert [(s.speaker, s.text.split()[-1]) for s in transcript.sentences] == [
        ("A", "board?"),
        ("B", "morning."),
    ]


def test_it_stays_without_repunctuate():
    assert turns(heard(7)) == 7


def test_it_stays_three_words_away():
    assert turns(heard(5), repunctuate=True) == 5


def test_it_stays_at_a_pause():
    assert turns(heard(7, pause_at=7), repunctuate=True) == 7


def test_it_stays_where_there_are_no_times():
    words = [{"word": word["word"], "speaker": word["speaker"]} for word in heard(7)]
    assert turns(words, repunctuate=True) == 7
