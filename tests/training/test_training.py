import json
import shutil
import subprocess
import sys

import pytest
import spacy
import srsly
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.tokens import DocBin
from thinc.api import Adam, fix_random_seed

from spacy_truecase.data.corpus import create_corpus_v1
from spacy_truecase.training.checkpoints import create_checkpoint_v1, create_resume_v1
from spacy_truecase.training.optimizer import create_schedule_v1

from ..helpers import ROOT, SAMPLE, TINY, annotations, clean_examples, pipeline, train_tiny

pytestmark = pytest.mark.slow
LINES = [line for line in SAMPLE.read_text(encoding="utf8").split("\n") if line]
PATHS = {"paths.train": str(SAMPLE), "paths.dev": str(SAMPLE)}
SMALL = {
    **PATHS,
    **{f"components.punct_restorer.model.{key}": value for key, value in TINY.items()},
    "paths.embeddings": None,
    "training.optimizer.learn_rate.rate": 0.02,
    "training.optimizer.learn_rate.warmup": 1,
}


def bare(text):
    return " ".join(word.rstrip(",.?") for word in text.lower().split())


def test_it_overfits(tiny):
    assert [tiny(bare(line))._.restored_text for line in LINES] == LINES


def test_leading_marks_are_a_setting():
    text = "Hola, Ana. ¿Dónde estás? ¡Ven aquí!"
    settings = {"marks": [",", ".", "?", "!"], "leading_marks": ["¿", "¡"]}
    nlp = train_tiny(text, lang="es", steps=80, **settings)
    doc = nlp("hola ana dónde estás ven aquí")
    assert doc._.restored_text == text
    assert [token._.punct_before for token in doc] == ["", "", "¿", "", "¡", ""]
    assert nlp("hola ana ¿dónde estás ven aquí")._.restored_text == text
    nlp.get_pipe("punct_restorer").rebuild = True
    assert [sent.text for sent in nlp(doc.text).sents] == [
        "Hola, Ana.",
        "¿Dónde estás?",
        "¡Ven aquí!",
    ]


def test_a_turkish_truecaser():
    text = "İyi ki Isparta ile İzmir ılık."
    nlp = train_tiny(text, lang="tr", factory="truecaser", steps=40)
    assert nlp("iyi ki ısparta ile izmir ılık.")._.restored_text == text


def test_fine_tuning_teaches_a_new_name_to_this_pipeline_alone(truecaser):
    fix_random_seed(0)
    nlp, text = pipeline("truecaser"), "We keep the orders in zenTRo now."
    examples = clean_examples(nlp, text) * 4
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.001, use_averages=False))
    for _ in range(15):
        nlp.update(examples, sgd=optimizer)
    assert nlp(text.lower())._.restored_text == text
    assert truecaser(text.lower())._.restored_text != text
    copy = pipeline("truecaser").from_bytes(nlp.to_bytes())
    assert annotations(copy(text.lower())) == annotations(nlp(text.lower()))


def test_scores(tiny):
    # The model knows: Did NASA call today? Yes, they rang Anna's iPhone twice.
    text = "Did Nasa call today. Yes, they rang, Anna's iPhone twice."
    scores = tiny.evaluate(clean_examples(tiny, text))
    assert (scores["recase_p"], scores["recase_r"]) == pytest.approx((4 / 5, 4 / 5))
    assert (scores["punct_p"], scores["punct_r"]) == pytest.approx((2 / 3, 2 / 4))
    assert {mark: prf["r"] for mark, prf in scores["punct_per_type"].items()} == pytest.approx(
        {",": 0.5, ".": 0.5, "?": 0.0}
    )


def test_scoring_does_not_show_the_answer(truecaser):
    scores = truecaser.evaluate(clean_examples(truecaser, "We saW tHe cAt"))
    assert (scores["case_p"], scores["case_r"]) == (1.0, 0.25)


def test_the_readers_examples_score_the_same_rebuilt(restorer, rebuilder):
    corpus = create_corpus_v1(SAMPLE, seed=0)
    plain, rebuilt = (nlp.evaluate(corpus(nlp)) for nlp in (restorer, rebuilder))
    assert plain["punct_f"] == rebuilt["punct_f"] > 0.5
    assert plain["recase_f"] == rebuilt["recase_f"] > 0.5


def test_train_evaluate_and_package(tmp_path):
    steps = {"training.max_steps": 80, "training.eval_frequency": 80}
    train(ROOT / "configs/joint.cfg", tmp_path, overrides=SMALL | steps)
    nlp = spacy.load(tmp_path / "model-best")
    assert nlp.meta["performance"]["punct_f"] > 0.8

    DocBin(docs=map(nlp.make_doc, LINES)).to_disk(tmp_path / "dev.spacy")
    output = tmp_path / "scores.json"
    evaluate(str(tmp_path / "model-best"), tmp_path / "dev.spacy", output, per_component=True)
    scores = json.loads(output.read_text())["punct_restorer"]
    assert scores["recase_f"] > 0.8
    assert scores["punct_per_type"].keys() == {",", ".", "?"}

    (tmp_path / "packages").mkdir()
    # In a process of its own: it leaves files open, and warnings are errors here.
    command = [sys.executable, "-m", "spacy", "package", "model-best", "packages", "--build=none"]
    subprocess.run(command, cwd=tmp_path, check=True)
    (folder,) = (tmp_path / "packages").iterdir()
    assert "spacy-truecase" in str(srsly.read_json(folder / "meta.json")["requirements"])
    shutil.copy(folder / "meta.json", folder / "en_pipeline")  # as its setup.py does
    code = "import en_pipeline; print(en_pipeline.load()(input())._.restored_text)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=folder, input=b"i need it")
    assert printed.decode().strip() == nlp("i need it")._.restored_text


def test_a_stopped_run_resumes(tmp_path):
    checkpoint = tmp_path / "run.checkpoint"
    settings = SMALL | {"paths.checkpoint": str(checkpoint), "training.before_update.every": 10}

    def run(steps):
        train(
            ROOT / "configs/joint.cfg", tmp_path, overrides=settings | {"training.max_steps": steps}
        )
        return spacy.load(tmp_path / "model-last")

    run(60)
    assert srsly.read_msgpack(checkpoint)["steps"] == 60
    nlp = run(61)
    assert nlp.config["training"]["max_steps"] == 1
    assert nlp.config["training"]["optimizer"]["learn_rate"]["done"] == 60
    assert nlp.meta["performance"]["recase_f"] > 0.7
    with pytest.raises(ValueError, match="already been trained for 60 steps"):
        run(60)
    checkpoint.write_bytes(checkpoint.read_bytes()[:99])
    with pytest.raises(ValueError, match=r"run\.checkpoint is damaged"):
        run(70)


@pytest.mark.parametrize("bfloat16", [False, True])
def test_a_resumed_run_takes_its_precision_from_the_config(tmp_path, bfloat16):
    checkpoint = tmp_path / "run.checkpoint"
    create_checkpoint_v1(checkpoint)(
        train_tiny("Hi, Ann.", steps=1, bfloat16=not bfloat16), {"step": 0}
    )
    nlp = spacy.blank("en")
    model = {"@architectures": "spacy-truecase.Joint.v1", "bfloat16": bfloat16}
    pipe = nlp.add_pipe("punct_restorer", config={"model": model})
    create_resume_v1(checkpoint)(nlp)
    assert pipe.model.settings["width"] == TINY["width"]
    assert pipe.model.settings["bfloat16"] is bfloat16


def test_a_resumed_schedule_goes_on_where_it_stopped():
    whole = create_schedule_v1(rate=1.0, steps=30, warmup=2)
    rates = [next(whole) for _ in range(31)]
    resumed = create_schedule_v1(rate=1.0, steps=10, warmup=2, done=20)
    assert rates[:3] == [0.5, 1.0, 1.0]
    assert [next(resumed) for _ in range(11)] == [rates[20] / 2, *rates[21:]]
    assert rates[-1] == 0


def test_the_fine_tuning_config_moves_the_bundled_weights(restorer, tmp_path):
    train(ROOT / "configs/finetune.cfg", tmp_path, overrides=PATHS | {"training.max_steps": 2})
    nlp = spacy.load(tmp_path / "model-last")
    assert nlp("she flew to paris")._.restored_text == "She flew to Paris."
    before, after = (own.get_pipe("punct_restorer").model for own in (restorer, nlp))
    for name in before.param_names:
        assert 0 < abs(after.get_param(name) - before.get_param(name)).max() < 0.05, name
