"""spaCy's own commands work on each config, and on what it trains."""

from importlib import import_module

import pytest
import spacy
from spacy.cli.apply import apply
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.cli.debug_model import debug_model
from spacy.cli.init_config import fill_config
from spacy.cli.train import train
from spacy.tokens import DocBin

from ..helpers import DATA, ROOT, SAMPLE, clean_examples

pytestmark = pytest.mark.slow
TEXT = SAMPLE.read_text(encoding="utf8")
SMALL = {
    "finetune": {},
    "joint": {"paths.embeddings": None, "components.punct_restorer.model.width": 8},
    "punct_crf": {"paths.tagger": None},
    "truecase": {"components.truecaser.model.width": 8},
}


@pytest.mark.parametrize("config", sorted((ROOT / "configs").glob("*.cfg")), ids=lambda p: p.stem)
def test_each_config_is_valid_as_it_stands(config, tmp_path, capsys):
    overrides = {}
    if config.stem == "en":  # its recipe passes this as --code
        import_module("recipes.name_counts")
    if config.stem == "pipeline":
        nlp = spacy.load(DATA / "format-1/pipeline")
        nlp.add_pipe("truecaser", config={"model": {"name": "en_char"}})
        nlp.to_disk(tmp_path)
        overrides = {f"paths.{name}": str(tmp_path) for name in nlp.pipe_names}
    else:
        fill_config(tmp_path / "filled.cfg", config, silent=True)
    debug_config(config, overrides=overrides)
    assert "Config is valid" in capsys.readouterr().out


@pytest.mark.parametrize("name", SMALL)
def test_a_trained_pipeline_trains_on(name, tmp_path, capsys):
    (text := tmp_path / "a.txt").write_text("Yes, we did.\n\n" * 120)
    paths = {"paths.train": str(text), "paths.dev": str(text)}
    config, overrides = ROOT / f"configs/{name}.cfg", paths | SMALL[name]
    debug_data(config, config_overrides=overrides, silent=False)
    assert "checks passed" in capsys.readouterr().out
    train(config, tmp_path, overrides=overrides | {"training.max_steps": 1})
    saved = tmp_path / "model-last"
    debug_config(saved / "config.cfg")
    apply(SAMPLE, tmp_path / "out.spacy", str(saved), "text", 1, 1)
    assert len(DocBin().from_disk(tmp_path / "out.spacy")) == 1
    nlp = spacy.load(saved)
    filled = nlp.config.interpolate()
    debug_model(filled, filled["training"], nlp, nlp.pipeline[0][1])
    assert "model looks good" in capsys.readouterr().out
    for resumes in (True, False):
        nlp = spacy.load(saved)
        optimizer = nlp.resume_training() if resumes else None
        (loss,) = nlp.update(clean_examples(nlp, TEXT), sgd=optimizer).values()
        assert (loss > 0) == (name != "punct_crf")
