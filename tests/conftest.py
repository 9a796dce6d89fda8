"""Every sample text in these tests is model-written."""

import io
import os
import string
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from spacy_truecase.cli import main
from spacy_truecase.inference import loading
from spacy_truecase.inference.restorer import _get_restorer
from spacy_truecase.options import Options

from .helpers import ROOT, SAMPLE, pipeline, train_tiny
from .scripted import Scripted

# The tests run on two processes, whose threads would fight over the cores. Children inherit this.
os.environ.setdefault("OMP_NUM_THREADS", "1")
threadpool_limits(1)
os.environ.setdefault("SPACY_TRUECASE_CACHE", str(ROOT / ".pytest_cache/graphs"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def script(monkeypatch):
    """Put scripted models in the place of the bundled ones. Call it to give them another script."""
    models = {}

    def script(*arguments, kind=Scripted, **settings):
        _get_restorer.cache_clear()
        models["en"] = kind(*arguments, **settings)
        models["xx"] = kind(*arguments, **settings, lang="xx")
        return models["en"]

    def components(name):
        return [(models[name[:2]], Options(lang=name[:2]))]

    monkeypatch.setattr(loading, "_bundled_components", components)
    script()
    yield script
    _get_restorer.cache_clear()


@pytest.fixture(scope="session")
def truecaser():
    return pipeline("truecaser")


@pytest.fixture(scope="session")
def restorer():
    return pipeline("punct_restorer", model="en")


@pytest.fixture(scope="session")
def rebuilder():
    return pipeline("punct_restorer", model="en", rebuild=True)


@pytest.fixture(scope="session")
def tiny():
    """A small pipeline that knows the sample by heart."""
    return train_tiny(Path(SAMPLE).read_text(encoding="utf8"))


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a BERT with random weights, whose pieces are letters."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    letters = [prefix + char for prefix in ("", "##") for char in string.ascii_lowercase]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation]
    vocab = {piece: i for i, piece in enumerate(pieces)}
    BertTokenizer(vocab, model_max_length=512).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(vocab), num_hidden_layers=1, **sizes)
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def english():
    if not spacy.util.is_package("en_core_web_sm") and not os.environ.get("CI"):
        pytest.skip("run: python -m spacy download en_core_web_sm")
    return spacy.load("en_core_web_sm")


@pytest.fixture
def run(capsysbinary, tmp_path, monkeypatch):
    """Runs the command in an empty folder, given files by name. Returns status, output, errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)

    def run(arguments, contents=None, stdin=""):
        for name, data in (contents or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        stream = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())))
        monkeypatch.setattr(sys, "stdin", stream)
        status = main(arguments.split())
        out, err = capsysbinary.readouterr()
        return status, out.decode(), err.decode()

    return run
