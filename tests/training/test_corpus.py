import bz2
import gzip
import json
import lzma
import re
from collections import Counter
from functools import partial

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_truecase.data.corpus import create_corpus_v1, create_texts_v1
from spacy_truecase.data.examples import clean_text, get_gold
from spacy_truecase.training.batcher import create_batcher_v1

from ..helpers import SAMPLE

NLP = spacy.blank("en")
DOCUMENTS = ["Café one.\nIs it two?", "Three, then."]
TXT = "\n\n".join(DOCUMENTS) + "\n"
JSONL = "".join(json.dumps({"id": 1, "text": text}) + "\n" for text in DOCUMENTS)


def read(path):
    return list(create_texts_v1(path)())


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TXT.encode()),
        ("a.TXT", TXT.replace("\n", " \r\n").encode("utf-8-sig")),
        ("a.txt", TXT.encode("utf-16")),
        ("a.txt.gz", gzip.compress(TXT.encode())),
        ("a.jsonl", (JSONL + '\n{"text": null}').encode("utf-8-sig")),
        ("a.jsonl.xz", lzma.compress(JSONL.encode())),
        ("a.jsonl.bz2", bz2.compress(JSONL.encode())),
        ("a.spacy", DocBin(docs=NLP.pipe(DOCUMENTS)).to_bytes()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_formats(tmp_path, name, data):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / name).write_bytes(data)
    (tmp_path / "notes.md").write_text("Not a corpus.")
    (tmp_path / "._a.txt").write_bytes(b"\xff")
    assert read(tmp_path / "sub" / name) == read(tmp_path) == DOCUMENTS


def test_hard_wrapped_lines_are_joined(tmp_path):
    (tmp_path / "a.txt").write_text("We went to\nthe shop with\nAnna.\n")
    assert read(tmp_path) == ["We went to the shop with Anna."]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", b'{"text": "A."}\n{"body": "B."}', "a.jsonl: line 2 has no key 'text'"),
        ("a.jsonl", b'{"text": 3}', "line 1"),
        ("a.jsonl", b'{"text": "A', "line 1"),
        ("a.txt", TXT.encode("cp1252"), "a.txt is not UTF-8"),
        ("a.txt.xz", lzma.compress(TXT.encode())[:-20], "Cannot read .*a.txt.xz"),
        ("a.txt.gz", b"plain", "Cannot read .*a.txt.gz"),
        ("a.spacy", b"plain", "a.spacy: it is not a DocBin"),
        ("a.pdf", b"", "Found no corpus"),
        ("a.txt", b"\n...\n", "gave no words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ValueError, match=message):
        list(create_corpus_v1(tmp_path)(NLP))


@pytest.mark.parametrize(
    ("path", "settings", "message"),
    [
        (None, {}, "--paths.train"),
        ("nowhere", {}, "does not exist"),
        (SAMPLE, {"weights": {"smaple": 1}}, r"corpora are \['sample'\]"),
        (SAMPLE, {"weights": {"sample": -1}}, "0 or more"),
        (SAMPLE, {"cuts": 0.9, "singles": 0.9}, "between 0 and 1"),
    ],
)
def test_bad_settings(path, settings, message):
    with pytest.raises(ValueError, match=message):
        list(create_corpus_v1(path, **settings)(NLP))


def test_weights_mix_files_throughout_a_pass(tmp_path):
    for name in "abcd":
        (tmp_path / f"{name}.txt").write_text(f"{name * 3}.\n\n" * 200)
    corpus = create_corpus_v1(tmp_path, weights={"a": 3, "c": 0.5, "d": 0}, seed=0)
    letters = [example.text[0].lower() for example in corpus(NLP)]
    assert Counter(letters) == {"a": 600, "b": 200, "c": pytest.approx(100, abs=25)}
    assert set(letters[:60]) == set(letters[-200:]) == set("abc")


def test_each_pass_is_degraded_afresh_unless_seeded():
    def one_pass(corpus):
        return [example.text for example in corpus(NLP)]

    fresh, seeded = create_corpus_v1(SAMPLE, length=6), create_corpus_v1(SAMPLE, seed=1)
    assert one_pass(fresh) != one_pass(fresh)
    assert one_pass(seeded) == one_pass(seeded)


def test_the_kinds_of_example(tmp_path):
    (tmp_path / "a.txt").write_text("Yes, we left. It rained, sadly.\n\n" * 400)
    examples = list(create_corpus_v1(tmp_path, length=4, seed=0)(NLP))
    assert {
        "yes we left it rained sadly",
        "yes, we left. it rained, sadly.",
        "yes we left. it rained sadly.",
        "it rained sadly",
        "yes we left it",
        "Yes, we left.",
    } <= {example.text for example in examples}
    assert all(eg.predicted.text == eg.reference.text for eg in examples)
    assert not any(eg.predicted.user_data for eg in examples)
    example = next(eg for eg in examples if eg.text == "it rained sadly")
    assert get_gold(example).cased == "It rained sadly"
    assert clean_text(example).strip() == "It rained, sadly."


def test_batches_hold_everything_within_their_size():
    items = ["x" * (1 + i % 17) for i in range(200)]
    batches = list(create_batcher_v1(size=40, buffer=90)(items))
    assert sorted(item for batch in batches for item in batch) == sorted(items)
    assert all(len(batch) * max(map(len, batch)) <= 40 for batch in batches)


def excerpts(path, **settings):
    plain = {"seed": 0, "cuts": 0, "singles": 0, "all_marks": 0, "some_marks": 0, "cased": 0}
    corpus = create_corpus_v1(path, **plain | settings)
    return [clean_text(example).strip() for example in corpus(spacy.blank("en"))]


def test_pairs_of_sentences(tmp_path):
    (tmp_path / "long.txt").write_text("We sat down. " * 40)
    assert excerpts(tmp_path / "long.txt", pairs=1) == ["We sat down. We sat down."] * 20
    (tmp_path / "short.txt").write_text("We sat down.\n\n" * 40)
    counts = [text.count(".") for text in excerpts(tmp_path / "short.txt", pairs=0.5, singles=0.5)]
    assert (set(counts), sum(counts)) == ({1, 2}, 40)


def test_a_file_of_questions_is_paired_with_other_files(tmp_path):
    (tmp_path / "a.txt").write_text("Who sat down?\n\n" * 100)
    (tmp_path / "b.txt").write_text("We sat down. " * 900)
    texts = Counter(excerpts(tmp_path, pairs=0.5, singles=0.5))
    mixed = texts["Who sat down?\nWe sat down."], texts["We sat down.\nWho sat down?"]
    assert min(mixed) > texts["Who sat down?\nWho sat down?"]
    everything = "".join(texts.elements())
    assert (everything.count("?"), everything.count(".")) == (100, 900)


def test_a_pair_is_of_one_language_and_a_lone_sentence_is_kept(tmp_path):
    for lang, text in {"de": "Wer kommt?", "nl": "Wij komen."}.items():
        (tmp_path / lang).mkdir()
        (tmp_path / lang / "a.txt").write_text(f"{text}\n\n" * 3)
    corpus = create_corpus_v1(tmp_path, seed=0, cuts=0, singles=0, pairs=1)
    texts = sorted(clean_text(example).strip() for example in corpus(spacy.blank("xx")))
    assert texts == ["Wer kommt?", "Wer kommt?\nWer kommt?", "Wij komen.", "Wij komen.\nWij komen."]


def test_short_sentences_are_put_after_questions(tmp_path):
    long = "We sat down" + " and got up" * 10 + "."
    (tmp_path / "a.txt").write_text(f"We sat. Who sat? We did. {long} Who else? We ran.")
    texts = excerpts(tmp_path / "a.txt", singles=1, after_questions=1)
    assert texts[:5] == ["We sat.", "Who sat?", "Who sat?\nWe did.", long, "Who sat?\nWho else?"]
    assert texts[5:] in (["Who sat?\nWe ran."], ["Who else?\nWe ran."])


def test_questions_are_drawn_again_from_within_longer_excerpts(tmp_path):
    first = 'We sat. "Who sat?" We did.'
    (tmp_path / "a.txt").write_text(f"{first}\n\n" + "We ran a long way. We fell.\n\n" * 40)
    texts = excerpts(tmp_path / "a.txt", cuts=1, questions=1)
    assert set(texts) == {
        first,
        "We ran a long way. We fell.",
        '"Who sat?"',
        '"Who sat?"\nWe fell.',
        'We fell.\n"Who sat?"',
    }


def test_repeated_words_follow_a_comma_and_names_are_said_once(tmp_path):
    text = "The dog saw Ada near the old-style mill."
    (tmp_path / "a.txt").write_text(f"{text}\n\n" * 200)
    said = set(excerpts(tmp_path / "a.txt", singles=1, repeats=1))
    assert {text.replace("The dog", start) for start in ("The, the dog", "The dog, the dog")} < said
    once = partial(re.sub, r"(?i)\b(\w+(?: \w+)?), \1\b", r"\1")
    assert {once(once(once(line))) for line in said} == {text}  # repeats may overlap
    assert {(line.count("Ada"), line.count("old"), line.count("style")) for line in said} == {
        (1, 1, 1)
    }


def test_mishearing_keeps_names_and_marks(tmp_path):
    text = "Then Ada and Mr. Hale went down to the river, and we all had a long swim."
    (tmp_path / "a.txt").write_text(f"{text}\n\n" * 60)
    heard = excerpts(tmp_path / "a.txt", singles=1, misheard=1)
    assert {len(line.split()) - len(text.split()) for line in heard} >= {-1, 0, 1}
    assert {re.sub(r"\b[a-z]+| ", "", line) for line in heard} == {"ThenAdaMr.Hale,."}


def test_hidden_files_are_read_only_when_named(tmp_path):
    folder = tmp_path / ".data"
    (folder / ".cache").mkdir(parents=True)
    for name in ("a.txt", ".b.txt", ".cache/c.txt"):
        (folder / name).write_text(f"This is {name}.", encoding="utf8")
    assert list(create_texts_v1(folder)()) == ["This is a.txt."]
    assert list(create_texts_v1(folder / ".b.txt")()) == ["This is .b.txt."]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "It cost $15 on May 3, 1999.",
            "It cost fifteen dollars on May third, nineteen ninety nine.",
        ),
        ("Come at 9:05 or the 2nd.", "Come at nine oh five or the second."),
        ("Write to al@example.com now.", "Write to al at example dot com now."),
    ],
)
def test_numbers_and_addresses_are_spoken(tmp_path, text, said):
    (tmp_path / "a.txt").write_text(text)
    assert excerpts(tmp_path / "a.txt", singles=1, spoken=1) == [said]


def test_a_bare_run_lies_amid_punctuated_text(tmp_path):
    (tmp_path / "a.txt").write_text(("Yes, we sat down. " * 30 + "\n\n") * 20)
    plain = {"cuts": 0, "singles": 0, "all_marks": 0, "some_marks": 0, "cased": 0}
    texts = [eg.text for eg in create_corpus_v1(tmp_path, bare_runs=1, seed=0, **plain)(NLP)]
    assert any("down. Yes, we" in text and "down yes we" in text for text in texts)


def test_a_users_model_is_not_scored_on_the_sample():
    nlp = spacy.blank("en")
    nlp.config["paths"] = {"train": "mine.txt", "dev": "assets/sample/dev.txt"}
    with pytest.raises(ValueError, match="is still the sample"):
        next(create_corpus_v1(SAMPLE)(nlp))
