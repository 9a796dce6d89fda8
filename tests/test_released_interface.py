"""Everything that a release made public, used as a program of that time would use it.

It never loses a name. It imports no internal module, and leans on no close call of the weights.
"""

import inspect
import json
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy
import srsly
from spacy.cli.train import train
from spacy.training import Example
from spacy.util import registry
from weasel.util import load_project_config

import spacy_truecase
from spacy_truecase import (
    Stream,
    Transcript,
    restore,
    restore_many,
    restore_transcript,
    restore_words,
)
from spacy_truecase.ray import RestoreBatch

from .helpers import DATA, ROOT, SAMPLE

TEXT, RESTORED = "we flew to paris", "We flew to Paris."
SAVED = DATA / "format-1/pipeline"
MARKS = [",", ".", "?"]
REQUIRED = inspect.Parameter.empty
KEYWORDS = {"case": True, "punct": True, "terms": (), "model": None, "lang": None}
KEYWORDS |= {"overwrite": None, "hints": (), "marks": None, "apostrophes": False, "style": None}
KEYWORDS |= {"threads": None}
LABELS = {"optional_marks": (), "apostrophes": False}
TIMED = [
    {"word": word, "start": i / 4, "end": (i + 1) / 4, "speaker": "A"}
    for i, word in enumerate(TEXT.split())
]
# Each registered function, with the default of each of its settings.
REGISTERED = {
    ("architectures", "Pretrained.v1"): {"name": "en", "encoder": None},
    ("architectures", "Adapter.v1"): {
        "name": "FacebookAI/roberta-base",
        "rank": 16,
        "marks": tuple(MARKS),
        "leading_marks": (),
        "bfloat16": False,
        **LABELS,
    },
    ("augmenters", "Augmenter.v1"): {},
    ("architectures", "Joint.v1"): {
        "marks": (",", ".", "?"),
        "leading_marks": (),
        "width": 192,
        "depth": 2,
        "embed_width": 160,
        "char_filters": 64,
        "max_pieces": 30000,
        **LABELS,
        "bfloat16": False,
    },
    ("architectures", "Characters.v1"): {
        "embed_width": 64,
        "cnn": True,
        "filters": 32,
        "window": 5,
        "width": 150,
        "depth": 2,
        "recurrent_dropout": 0.25,
        "crf": True,
        "bfloat16": False,
    },
    ("architectures", "CRFsuite.v1"): {
        "tagger": None,
        "tags": ("pos", "chunks", "entities"),
        "labels": "fine",
        "marks": (",", ".", "?"),
        "c2": 1.0,
        "iterations": 30,
    },
    ("architectures", "Transformer.v1"): {
        "name": "FacebookAI/roberta-base",
        "marks": (",", ".", "?"),
        "leading_marks": (),
        "train_embeddings": False,
        **LABELS,
        "bfloat16": False,
    },
    ("readers", "Corpus.v1"): {
        "path": REQUIRED,
        "weights": None,
        "limit": 0,
        "seed": None,
        "length": 64,
        "cuts": 0.25,
        "singles": 0.35,
        "all_marks": 0.22,
        "some_marks": 0.08,
        "cased": 0.12,
        "pairs": 0.0,
        "misheard": 0.0,
        "no_apostrophes": 0.03,
    },
    ("readers", "Texts.v1"): {"path": REQUIRED, "max_words": 0},
    ("scorers", "Scorer.v1"): {},
    ("batchers", "Batcher.v1"): {"size": 2048, "buffer": 8192, "count": 0},
    ("optimizers", "Muon.v1"): {"learn_rate": REQUIRED, "L2": 0.0},
    ("schedules", "Schedule.v1"): {"rate": REQUIRED, "steps": REQUIRED, "warmup": 100, "done": 0},
    ("loggers", "SavingLogger.v1"): {"path": REQUIRED},
    ("callbacks", "Checkpoint.v1"): {"path": REQUIRED, "every": 500},
    ("callbacks", "Resume.v1"): {"path": REQUIRED},
}


def assert_takes(function, released):
    """Check the released arguments' order and defaults, and that any new one is optional."""
    found = {name: p.default for name, p in inspect.signature(function).parameters.items()}
    assert {name: found.pop(name) for name in released} == released
    assert REQUIRED not in found.values()
    assert list(inspect.signature(function).parameters)[:1] == list(released)[:1]


# Functions and classes


@pytest.mark.parametrize(
    ("function", "released"),
    [
        (restore, {"text": REQUIRED, "before": "", "final": True}),
        (restore_words, {"words": REQUIRED, "before": "", "final": True}),
        (restore_many, {"texts": REQUIRED, "n_process": 1}),
        (restore_transcript, {"result": REQUIRED}),
        (Stream, {"lookahead": 8, "before": ""}),
        (RestoreBatch, {"column": "text", "output_column": None}),
    ],
)
def test_signatures(function, released):
    assert_takes(function, released | KEYWORDS)


@pytest.mark.parametrize(
    ("keywords", "text", "expected"),
    [
        ({}, TEXT, RESTORED),
        ({"case": False}, TEXT, "we flew to paris."),
        ({"punct": False}, TEXT, "We flew to Paris"),
        ({"terms": ["FLEW"]}, TEXT, "We FLEW to Paris."),
        ({"model": SAVED}, "anna met mr okafor in lisbon", "Anna met Mr. Okafor in Lisbon."),
        ({"model": str(SAVED)}, "anna met mr okafor in lisbon", "Anna met Mr. Okafor in Lisbon."),
    ],
)
def test_functions_and_classes(keywords, text, expected):
    assert {"restore", "restore_words", "Stream"} <= set(spacy_truecase.__all__)
    assert restore(text=text, **keywords) == expected
    assert restore_words(words=text.split(), **keywords) == expected.split()
    stream = Stream(lookahead=8, **keywords)
    assert stream.feed(words=text.split()) + stream.flush() == expected
    assert stream.feed(text) + stream.flush() == expected
    batch = RestoreBatch(column="said", output_column="new", **keywords)({"said": [text, None]})
    assert (batch["said"], list(batch["new"])) == ([text, None], [expected, None])


@pytest.mark.parametrize(
    ("keywords", "text", "expected"),
    [
        ({"model": "en", "lang": "en-GB"}, TEXT, RESTORED),
        ({"model": "en_char"}, "we flew to france", "We flew to France"),
        ({"overwrite": True}, "we FLEW to paris", RESTORED),
        ({"hints": ["ZentroDB"]}, "we use zentrodb", "We use ZentroDB."),
        ({"marks": ","}, TEXT, "We flew to Paris"),
        ({"apostrophes": True}, "i dont know", "I don't know."),
    ],
)
def test_every_way_in_takes_the_keywords(keywords, text, expected):
    assert restore(text, **keywords) == expected
    assert restore_words(text.split(), **keywords) == expected.split()
    assert list(restore_many(texts=[text, None], n_process=1, **keywords)) == [expected, None]
    assert restore_transcript(result=text.split(), **keywords).text == expected
    stream = Stream(**keywords)
    found = stream.feed(text), stream.preview, stream.flush()
    assert found == ("", expected.removesuffix("."), expected)
    assert list(RestoreBatch(**keywords)({"text": [text]})["text"]) == [expected]


def test_a_name():
    name, style = "ANN MCKAY", {"style": "name"}
    assert restore(name, **style) == " ".join(restore_words(name.split(), **style)) == "Ann McKay"
    assert list(restore_many([name], **style)) == ["Ann McKay"]
    assert list(RestoreBatch(**style)({"text": [name]})["text"]) == ["Ann McKay"]


def test_a_transcript():
    transcript = restore_transcript(TIMED)
    assert isinstance(transcript, Transcript)
    for part in (*transcript.sentences, *transcript.paragraphs):
        assert (part.text, part.start, part.end, part.speaker) == (RESTORED, 0, 1, "A")
        assert part.words == transcript.words
    last = transcript.words[-1]
    assert (last.text, last.start, last.end, last.speaker) == ("Paris.", 0.75, 1, "A")
    assert transcript.times(start_char=11, end_char=16) == (0.75, 1)
    limits = {"max_line_length": 42, "max_lines": 2, "max_duration": 7.0}
    assert transcript.to_srt(**limits) == f"1\n00:00:00,000 --> 00:00:01,000\n{RESTORED}\n"
    assert transcript.to_vtt(**limits).endswith(f"<v A>{RESTORED}\n")
    stream = Stream()
    assert stream.feed(TIMED) + stream.flush() == RESTORED


# Components


@pytest.mark.parametrize("factory", ["truecaser", "punct_restorer"])
def test_component_settings(factory):
    defaults = {
        "model": {"@architectures": "spacy-truecase.Pretrained.v1", "name": "en"},
        "rebuild": False,
        "overwrite": "auto",
        "terms": [],
        "scorer": {"@scorers": "spacy-truecase.Scorer.v1"},
        **({"recase": True} if factory == "punct_restorer" else {}),
    }
    nlp = spacy.blank("en")
    found = nlp.get_factory_meta(factory).default_config
    # Which bundled model is the default may change, for a better one.
    assert defaults.items() <= (found | {"model": found["model"] | {"name": "en"}}).items()
    changed = {"rebuild": True, "overwrite": True, "terms": ["tO"]}
    nlp.add_pipe(factory, first=True, config=defaults | changed)
    assert nlp("we FLEW to paris").text.rstrip(".") == "We flew tO Paris"
    scores = nlp.get_pipe(factory).score([Example.from_dict(nlp.make_doc(RESTORED), {})])
    prefixes = ["case"] if factory == "truecaser" else ["recase", "punct"]
    assert scores.keys() >= {f"{prefix}_{kind}" for prefix in prefixes for kind in "prf"}
    assert factory == "truecaser" or scores["punct_per_type"].keys() == set(MARKS)


@pytest.mark.parametrize(
    ("factory", "own"), [("truecaser", {"style": None}), ("punct_restorer", {"marks": None})]
)
def test_the_settings_for_projecting(factory, own):
    defaults = {"retokenize": True, "hints": [], "apostrophes": False, **own}
    nlp = spacy.blank("en")
    assert defaults.items() <= nlp.get_factory_meta(factory).default_config.items()
    nlp.add_pipe(factory, config=defaults | {"rebuild": True, "retokenize": False})
    nlp.add_pipe("source_projector")
    doc = nlp(TEXT)
    assert (doc.text, doc[2:]._.restored_text) == (TEXT, "to Paris")


@pytest.mark.parametrize(
    ("factory", "config", "expected"),
    [
        ("truecaser", {"model": {"name": "en_char"}}, "We flew to France"),
        ("truecaser", {"overwrite": False}, "We flew to France"),
        ("punct_restorer", {"recase": False}, "we flew to france."),
    ],
)
def test_other_values_of_settings(factory, config, expected):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=config)
    assert nlp("we flew to france")._.restored_text == expected


@pytest.mark.parametrize("name", ["en", "en_char", "en_trf", "xx_trf"])
def test_the_bundled_names(name):
    model = spacy.blank(name[:2]).add_pipe("truecaser", config={"model": {"name": name}}).model
    assert model.lang == name[:2]


def test_extensions(restorer):
    doc = restorer(TEXT)
    assert (doc._.source_text, doc._.restored_text) == (TEXT, RESTORED)
    last = doc[-1]._
    assert (last.truecase, last.punct_before, last.punct_after) == ("Paris", "", ".")
    assert 0.5 < last.case_prob <= 1
    assert 0.5 < last.punct_prob <= 1
    assert (last.source_offsets, doc[1:3]._.source_offsets) == ((11, 16), (3, 10))


# The command


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1")
    (tmp_path / "terms").write_text("FLEW\n")
    (tmp_path / "hints").write_text("Paris")
    (script,) = distribution("spacy-truecase").entry_points.select(name="spacy-truecase")

    def run(*arguments):
        assert script.load()(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return run


CUE = "00:00:01.000 --> 00:00:02.000\n"


ASS = "[Script Info]\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{}\n"


@pytest.mark.parametrize(
    ("flags", "template", "expected"),
    [
        ("", "{}", RESTORED),
        ("--format txt --no-case", "{}", "we flew to paris."),
        ("--no-punct --overwrite --terms terms", "{}", "We FLEW to Paris"),
        ("--lines --encoding cp1252 --n-process 1", "{}\n", RESTORED),
        ("--diff", "{}", "[We] flew to [Paris][.]"),
        ("--format jsonl --field said", '{{"said": "{}"}}', RESTORED),
        ("--format csv", "id,text\n1,{}\n", RESTORED),
        ("--format tsv", "id\ttext\n1\t{}\n", RESTORED),
        ("--format srt", f"1\n{CUE}{{}}\n", RESTORED),
        ("--format vtt", f"WEBVTT\n\n{CUE}{{}}\n", RESTORED),
        ("--format sbv", "0:00:01.000,0:00:02.000\n{}\n", RESTORED),
        ("--format ass", ASS, RESTORED),
        ("--format kaldi", "utt1 {}\n", RESTORED),
        ("--format json", '{{"segments": [{{"start": 0, "end": 1, "text": "{}"}}]}}', RESTORED),
        ("--format jsonl --field a.b --field c", '{{"a": {{"b": "{0}"}}, "c": "{0}"}}', RESTORED),
        ("--format csv --continuous", "id,text\n1,{}\n", RESTORED),
        ("--format csv --group-by id", "id,text\n1,{}\n", RESTORED),
        ("--format csv --style text=prose", "id,text\n1,{}\n", RESTORED),
        ("--style name", "{}", "We Flew to Paris"),
        ("--marks . --apostrophes --hints hints --model en --lang en", "{}", RESTORED),
    ],
)
def test_the_flags_of_restore(command, tmp_path, flags, template, expected):
    (tmp_path / "input").write_text(template.format(TEXT))
    assert command("restore", "input", *flags.split()) == template.format(expected)


@pytest.mark.parametrize("flag", ["-o", "--output"])
def test_the_commands_output_and_model(command, tmp_path, flag):
    (tmp_path / "input").write_text("anna met mr okafor in lisbon")
    command("restore", "input", flag, "result", "--model", SAVED)
    assert (tmp_path / "result").read_text() == "Anna met Mr. Okafor in Lisbon."


@pytest.mark.slow
def test_the_command_on_standard_input_and_every_core():
    code = "from spacy_truecase.cli import main; main(['restore', '-', '--n-process', '-1'])"
    assert subprocess.check_output([sys.executable, "-c", code], input=TEXT, text=True) == RESTORED


@pytest.mark.parametrize("to", ["txt", "srt", "vtt"])
def test_the_flags_of_captions(command, tmp_path, to):
    (tmp_path / "input").write_text("call 1 0.0 0.5 thank\ncall 1 0.5 0.5 you\n")
    limits = ["--max-line-length", "42", "--max-lines", "2", "--max-duration", "7"]
    output = command("restore", "input", "--format", "ctm", "--to", to, *limits)
    assert output.endswith("Thank you.\n")


def test_the_flags_of_a_stream(run):
    assert run("restore --stream --lookahead 4", stdin=TEXT)[:2] == (0, RESTORED)


@pytest.mark.parametrize("flag", ["--no-case", "--no-punct"])
def test_the_flags_of_evaluate(command, tmp_path, flag):
    (tmp_path / "clean.jsonl").write_text(json.dumps({"said": RESTORED}))
    flags = ["--field", "said", "--terms", "terms", "--model", SAVED, flag]
    assert command("evaluate", "clean.jsonl", *flags).startswith("4 words")


def test_evaluate_takes_the_flags_of_the_keywords(command, tmp_path):
    (tmp_path / "clean.txt").write_text(RESTORED)
    flags = ["--hints", "terms", "--marks", ",.", "--apostrophes", "--lang", "en"]
    assert command("evaluate", "clean.txt", *flags).startswith("4 words")


@pytest.mark.slow
def test_the_flags_of_finetune(command, tmp_path):
    rows = ({"said": f"Anna met Sam {i} times; they took a tram."} for i in range(250))
    srsly.write_jsonl(tmp_path / "clean.jsonl", rows)
    flags = ["--field", "said", "--marks", ",.;", "--steps", "1", "--model", SAVED, "--lang", "en"]
    command("finetune", "clean.jsonl", "--output", "new", *flags)
    assert spacy.load(tmp_path / "new").get_pipe("punct_restorer").labels == (",", ".", ";")


# Training


@pytest.mark.parametrize(("kind", "name"), REGISTERED)
def test_registered_functions(kind, name, tmp_path):
    function, released = registry.get(kind, f"spacy-truecase.{name}"), REGISTERED[kind, name]
    assert_takes(function, released)
    given = {"path": str(tmp_path / "file"), "learn_rate": 0.1, "rate": 0.1, "steps": 9}
    settings = {key: given.get(key, default) for key, default in released.items()}
    config = {f"@{kind}": f"spacy-truecase.{name}", **json.loads(json.dumps(settings))}
    assert registry.resolve({"made": config})["made"] is not None


def test_the_overrides_of_training(tmp_path):
    srsly.write_json(tmp_path / "mixture.json", {"sample": 2})
    model = {"marks": [*MARKS, "!"], "leading_marks": ["¿"], "bfloat16": False, "width": 8}
    overrides = {
        "paths.train": str(SAMPLE),
        "paths.dev": str(SAMPLE),
        "paths.weights": str(tmp_path / "mixture.json"),
        "paths.checkpoint": str(tmp_path / "checkpoint"),
        "paths.embeddings": None,
        "nlp.lang": "de",
        "training.max_steps": 1,
        "initialize.components.punct_restorer.abbreviations": ["bzw"],
        **{f"components.punct_restorer.model.{key}": value for key, value in model.items()},
    }
    train(ROOT / "configs/joint.cfg", tmp_path, overrides=overrides)
    source = spacy.load(tmp_path / "model-best")
    assert spacy.blank("de").add_pipe("punct_restorer", source=source).labels == (*MARKS, "!", "¿")
    assert (tmp_path / "checkpoint").is_file()


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("adapter", "train dev weights checkpoint encoder"),
        ("en_char", "train dev weights checkpoint"),
        ("ner", "train dev"),
        ("finetune", "train dev weights checkpoint"),
        ("joint", "train dev weights checkpoint embeddings"),
        ("pipeline", "punct_restorer truecaser"),
        ("punct_crf", "train dev tagger"),
        ("transformer", "train dev weights checkpoint encoder"),
        ("truecase", "train dev checkpoint"),
    ],
)
def test_the_paths_of_each_config(name, paths):
    config = spacy.util.load_config(ROOT / f"configs/{name}.cfg")
    assert config["paths"].keys() >= set(paths.split())


def test_the_project(tmp_path):
    (tmp_path / "project.yml").write_bytes((ROOT / "project.yml").read_bytes())
    config = load_project_config(tmp_path)
    variables = """benchmarks gpu_id bfloat16 name version truecase_steps variant_steps tagger
    transformer_steps encoder transformer_checkpoint wiki_train news_train news_test release_train
    release_dev transformer_train transformer_dev transformer_weights seen_text rare_word_models
    release_names release_timed languages_train languages_dev languages_encoder"""
    assert config["vars"].keys() >= set(variables.split())
    assert config["workflows"].keys() >= {"all", "papers", "release", "transformer"}
    assert config["workflows"].keys() >= {"en-trf", "xx-trf", "characters", "tables"}
    steps = {"convert", "train-truecaser", "train-punct", "assemble", "evaluate", "package"}
    assert {command["name"] for command in config["commands"]} >= steps


@pytest.mark.parametrize(
    ("keywords", "text", "expected"),
    [
        ({"rewrite": "all"}, "um we paid two hundred dollars", "We paid $200."),
        ({"rewrite": ["numbers", "hyphens"]}, "we sold two hundred", "We sold 200."),
        ({"replace": {"gear four": "Gear4"}}, "we sold the gear four", "We sold the Gear4."),
        ({"repunctuate": True}, "We flew to. Paris.", RESTORED),
        ({"style": "headline"}, "Markets Fall as Paris Waits", "Markets fall as Paris waits"),
    ],
)
def test_the_keywords_that_change_more(keywords, text, expected):
    assert restore(text, **keywords) == expected


def test_a_stream_that_goes_on_after_a_flush():
    stream = Stream()
    assert stream.feed(TIMED) + stream.flush(final=False) == RESTORED[:-1]
    assert stream.words[-1].end == 1
