import json
import os
import re
import shutil
import subprocess
import sys

import pytest
import spacy
import srsly
from weasel.util import load_project_config

from benchmarks import data as benchmark_data
from papers import experiments, rare_words, report
from recipes import seed_checkpoint
from scripts import scores
from scripts.convert import convert as convert_assets
from spacy_truecase.training.checkpoints import create_resume_v1

from ..helpers import ROOT, SAMPLE, train_tiny

pytestmark = pytest.mark.slow
TEXT = "".join(f"Ada met Bo in room {i}.\n\n" for i in range(40))
ARCHITECTURES = {"en_char": "spacy-truecase.Characters.v1", "en": "spacy-truecase.Joint.v1"}


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in ("assets/sample", "benchmarks", "configs", "scripts"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "project.yml", tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def convert(clone):
    def run(files):
        for name, data in files.items():
            path = clone / "assets" / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        convert_assets(clone / "assets", clone / "corpus", clone / "assets")
        return {
            path.stem: [line for row in srsly.read_jsonl(path) for line in row["text"].split("\n")]
            for path in (clone / "corpus").iterdir()
        }

    return run


def test_all_runs_and_then_skips(clone):
    command = [sys.executable, "-m", "spacy", "project", "run", "all", "."]
    command += ["--vars.truecase_steps", "1", "--vars.tagger", "not_installed"]
    options = {"text": True, "encoding": "utf8", "env": {**os.environ, "PYTHONUTF8": "1"}}
    first = subprocess.check_output(command, **options)
    assert "ONLY THE SAMPLE WAS FOUND" in first
    assert "the CRF reads words alone" in first
    assert 0 < json.loads((clone / "metrics/pipeline.json").read_text())["alta"] < 1
    (packaged,) = clone.glob("packages/*/en_truecase/en_truecase-0.0.0")
    assert spacy.load(packaged).pipe_names == ["punct_restorer", "truecaser"]
    assert "Running command" not in subprocess.check_output(command, **options)


def test_the_variables_reach_every_step(clone):
    defaults = srsly.read_yaml(clone / "project.yml")["vars"]
    given = {f"vars.{name}": f"GIVEN_{name}" for name in defaults}
    config = load_project_config(clone, overrides=given)
    assert all(asset["dest"].startswith("GIVEN_benchmarks/") for asset in config["assets"])
    assert all(command["deps"] and command["outputs"] for command in config["commands"])
    paths = [path for command in config["commands"] for path in command["deps"]]
    lines = [line for command in config["commands"] for line in command["script"]]
    assert not any("," in path for path in paths)
    assert set(re.findall(r"GIVEN_(\w+)", " ".join(lines))) == defaults.keys()
    # No step has a variable's default written into it.
    assert not re.search(r"\$\{|assets/|en_core_web_sm|roberta", " ".join(lines + paths))
    for line in lines:
        if any(word in line for word in ("spacy train", "train_crf", "papers.experiments")):
            assert "--gpu-id GIVEN_gpu_id" in line
        if any(word in line for word in ("spacy train", "experiments variants")):
            assert "bfloat16 GIVEN_bfloat16" in line


def test_corpora_are_split_and_share_nothing(convert, capsys):
    splits = convert({"mine.txt": TEXT, "again.txt": TEXT.upper().replace(".", "!")})
    lines = [line.lower() for part in splits.values() for line in part]
    assert len(lines) == len(set(lines))
    assert sum("bo in room" in line for line in lines) == 40
    assert len(splits["train"]) > len(splits["dev"]) + len(splits["test"]) > 1
    printed = capsys.readouterr().out
    assert "mine.txt: 240 words" in printed
    assert "ONLY THE SAMPLE" not in printed


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("test.txt", TEXT),
        ("news/Test2011.txt", TEXT),
        ("ted/talks.txt", TEXT),
        ("my_ted_talks.txt", TEXT),
        ("renamed.txt", "room\tO\nnow\tPERIOD\n"),
        ("notes.pdf", TEXT),
    ],
)
def test_what_is_never_trained_on(convert, capsys, name, text):
    assert not any(
        "room\t" in x or "room 1" in x for part in convert({name: text}).values() for x in part
    )
    printed = capsys.readouterr().out
    assert f"{name}: " in printed.partition("Left out")[2]
    assert "ONLY THE SAMPLE" in printed


def test_a_benchmarks_sentences_are_kept_out(convert, monkeypatch):
    data, test = benchmark_data, b"Ada met Bo in room 7 .\n"
    monkeypatch.setitem(data.FILES["wiki/test.txt"], "checksum", data.md5(test))
    splits = convert({"wiki/test.txt": test, "contested.txt": TEXT})
    lines = [line for part in splits.values() for line in part if "Ada" in line]
    assert len(lines) == 39
    assert "room 7" not in str(lines)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("wiki/input.txt", b"Cut short"),
        ("ted/test2011", b"a\tO"),
        ("mine.jsonl", b"{"),
        ("mine.txt", b"caf\xe9"),
        ("mine.txt.xz", b"plain"),
    ],
)
def test_a_bad_file_stops_it_by_name(convert, clone, name, data):
    with pytest.raises((SystemExit, ValueError), match=name):
        convert({name: data})
    assert not (clone / "corpus").exists()


def test_the_alta_score(tiny, tmp_path):
    # The model knows: Did NASA call today? Yes, they rang Anna's iPhone twice.
    (tmp_path / "a.txt").write_text("Did Nasa call today. Yes they rang anna's iPhone twice.")
    tiny.to_disk(tmp_path / "tiny")
    assert scores.bare(tmp_path / "tiny", tmp_path / "a.txt")["alta"] == pytest.approx(
        (8 / 9 + 4 / 5) / 2
    )


def test_text_is_lowered_as_the_pipelines_language_does(tmp_path):
    text = "İyi ki Isparta ile İzmir ılık."
    (tmp_path / "a.txt").write_text(text, encoding="utf8")
    train_tiny(text, lang="tr", factory="truecaser", steps=40).to_disk(tmp_path / "turkish")
    assert scores.lower(tmp_path / "turkish", tmp_path / "a.txt")["f"] == 1


@pytest.mark.parametrize(("name", "factory"), [("en_char", "truecaser"), ("en", "punct_restorer")])
def test_training_goes_on_from_bundled_weights(clone, monkeypatch, name, factory):
    monkeypatch.setattr(sys, "argv", ["seed", "run.checkpoint", "--name", name, "--steps", "7"])
    seed_checkpoint.main()
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config={"model": {"@architectures": ARCHITECTURES[name]}})
    create_resume_v1("run.checkpoint")(nlp)
    assert nlp.config["training"]["max_steps"] == 20_000 - 7
    assert nlp("we flew to paris.")._.restored_text == "We flew to Paris."


@pytest.mark.skipif(sys.platform != "linux", reason="the workers are forked")
@pytest.mark.parametrize("name", ["en_char", "adapter"])
def test_training_in_parallel_learns_and_resumes(name, tiny_encoder, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    checkpoint = tmp_path / "run.checkpoint"
    command = [sys.executable, "-m", "recipes.train_in_parallel", f"configs/{name}.cfg"]
    command += ["--workers=1", f"--paths.train={tmp_path}/a.txt", "--training.eval_frequency=5"]
    command += [f"--paths.checkpoint={checkpoint}"]
    command += [f"--paths.encoder={tiny_encoder}"] * (name == "adapter")
    losses = []
    for steps in (5, 15):
        run = [*command, f"--training.max_steps={steps}"]
        losses += re.findall(r"loss ([\d.]+)", subprocess.check_output(run, cwd=ROOT).decode())
        assert srsly.read_msgpack(checkpoint)["steps"] == steps
    assert len(losses) == 3
    assert float(losses[-1]) < float(losses[0])


@pytest.mark.usefixtures("english")
def test_the_papers_tables_and_plot(clone, monkeypatch):
    monkeypatch.setattr(experiments, "SIZES", [10, 10_000])
    monkeypatch.setattr(sys, "argv", ["papers", "crf", str(SAMPLE), str(SAMPLE)])
    experiments.main()
    rows = srsly.read_json("metrics/crf.json")
    assert [row["tags"] for row in rows] == [0, 1, 2, 3, 3, 0, 3]
    assert rows[-1]["words"] == len(SAMPLE.read_text("utf8").split())
    assert rows[-1]["alta"] > rows[3]["alta"]

    found = {"accuracy": 0.9, "p": 0.8, "r": 0.7, "f": 0.75}
    srsly.write_json("metrics/ramena.json", found)
    monkeypatch.setattr(
        experiments, "VARIANTS", {"BiLSTM": experiments.VARIANTS["BiLSTM"] | {"width": 8}}
    )
    monkeypatch.setattr(experiments.scores, "wiki", lambda *_: found)
    (clone / "wiki").mkdir()
    shutil.copy(SAMPLE, "wiki/val_input.txt")
    monkeypatch.setattr(sys, "argv", ["papers", "variants", str(SAMPLE), ".", "--steps", "2"])
    experiments.main()
    first, second = (row["curve"] for row in srsly.read_json("metrics/variants.json"))
    assert [step for step, _ in first] == [0, 1, 2]
    assert first != second

    systems = {"title": lambda texts: list(map(str.title, texts)), "lower": list}
    test = ["Ada met McCoy and McKay in Leeds .", "Zork ran ."]
    rare = rare_words.score_rare_words(systems, ["ada met MCCOY, and ran in"], test)
    srsly.write_json("metrics/rare-words.json", rare)

    monkeypatch.setattr(sys, "argv", ["report", "metrics"])
    report.main()
    table = (clone / "metrics/papers.md").read_text()
    assert "| BiLSTM (second seed) | 2 | 90.0 | 80.0 | 70.0 | 75.0 | 93.12 |" in table
    assert "| Unseen | 3 | 66.7 | 0.0 |\n| Mixed case | 2 | 0.0 | 0.0 |\n| Both | 1 |" in table
    assert "second seed" in (clone / "metrics/variants.svg").read_text()
    assert f"| + POS | coarse | 10 | {rows[1]['alta']:.3f} | 0.592 |" in table
    assert "ALTA score" in (clone / "metrics/learning-curve.svg").read_text()
