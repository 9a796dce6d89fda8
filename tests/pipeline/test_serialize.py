import multiprocessing
import pickle
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy

from spacy_truecase.models import pretrained

from ..helpers import TINY, annotations, pipeline

pytestmark = pytest.mark.slow
TEXT = "did nasa call today yes they rang anna's iphone twice"


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_bytes_and_disk(tiny, tmp_path):
    tiny.to_disk(tmp_path)
    from_bytes = pipeline("punct_restorer", model=TINY).from_bytes(tiny.to_bytes())
    for nlp in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(tiny))):
        assert annotations(nlp(TEXT)) == annotations(tiny(TEXT))


def test_one_model_serves_both_components(tiny, tmp_path):
    tiny.to_disk(tmp_path)
    nlp = spacy.blank("en")
    nlp.add_pipe("truecaser").from_disk(tmp_path / "punct_restorer")
    assert nlp("she works for mctavish")._.restored_text == "She works for McTavish"


def test_a_saved_pipeline_outlives_the_bundled_weights(restorer, tiny, tmp_path, monkeypatch):
    restorer.to_disk(tmp_path / "saved")
    (tmp_path / "en.bin").write_bytes(tiny.get_pipe("punct_restorer").to_bytes())
    monkeypatch.setattr(pretrained, "WEIGHTS", tmp_path)
    swapped, own = (
        nlp.get_pipe("punct_restorer") for nlp in (pipeline("punct_restorer", model="en"), tiny)
    )
    assert (swapped.model.get_param("output_W") == own.model.get_param("output_W")).all()
    loaded = spacy.load(tmp_path / "saved")
    loaded.initialize()
    assert annotations(loaded(TEXT)) == annotations(restorer(TEXT))


def test_initialize_keeps_the_bundled_weights(restorer):
    nlp = pipeline("punct_restorer", model="en")
    nlp.initialize()
    assert annotations(nlp(TEXT)) == annotations(restorer(TEXT))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:15],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        lambda data: data[:15] + b"\x09" + data[16:],
        lambda data: b"version https://git-lfs.github.com/spec/v1\n",
    ],
)
def test_a_damaged_model_is_named(tiny, tmp_path, damage):
    tiny.to_disk(tmp_path)
    file = tmp_path / "punct_restorer" / "model"
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(ValueError, match=r"punct_restorer.model .*damaged.*again"):
        spacy.load(tmp_path)


def test_a_missing_model_is_named(tiny, tmp_path):
    tiny.to_disk(tmp_path)
    (tmp_path / "punct_restorer" / "model").unlink()
    with pytest.raises(OSError, match="model is missing"):
        spacy.load(tmp_path)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes(rebuilder, monkeypatch, method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"no {method} on this system")
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    pairs = [(text, i) for i, text in enumerate([TEXT, "", "see you in rome", "thank you"])]
    results = rebuilder.pipe(pairs, as_tuples=True, n_process=2, batch_size=1)
    assert [(annotations(doc), i) for doc, i in results] == [
        (annotations(rebuilder(text)), i) for text, i in pairs
    ]


def test_every_entry_point_loads():
    entry_points = distribution("spacy-truecase").entry_points
    assert {"truecaser", "punct_restorer"} <= entry_points.names
    assert all(callable(entry_point.load()) for entry_point in entry_points)


def test_being_installed_costs_other_programs_nothing():
    result = run_python(
        "import sys, spacy; from spacy.tokens import Doc, Span, Token\n"
        "import spacy.pipeline; before = set(sys.modules)\n"
        "import spacy_truecase.pipeline.factories; added = set(sys.modules) - before\n"
        "spacy.blank('en'); print(*added, *(m for m in sys.modules if m[:9] == 'spacy_tru'))\n"
        "from spacy.tokens.underscore import Underscore as U\n"
        "print(*U.doc_extensions, *U.span_extensions, *U.token_extensions)"
    )
    assert result.returncode == 0, result.stderr
    # spaCy imports every logger too.
    modules = ("", ".pipeline", ".pipeline.factories", ".training", ".training.logger")
    ours = {"spacy_truecase" + name for name in modules}
    assert set(result.stdout.split()) == ours


def test_without_torch_it_restores_and_says_how_to_train():
    result = run_python(
        "import sys, spacy; from spacy.training import Example\n"
        # Not sooner: `blank` imports spacy-transformers, if that is installed.
        "nlp = spacy.blank('en'); sys.modules['torch'] = None; nlp.add_pipe('truecaser')\n"
        "print(nlp('we flew to paris')._.restored_text)\n"
        "nlp.update([Example.from_dict(nlp.make_doc('We flew.'), {})])"
    )
    assert result.stdout == "We flew to Paris\n"
    assert 'pip install "spacy-truecase[train]"' in result.stderr


@pytest.mark.slow
def test_a_pipeline_opens_without_the_one_that_it_took_its_model_from(tiny, tmp_path):
    tiny.to_disk(tmp_path / "first")
    nlp = spacy.blank("en")
    for factory in ("truecaser", "punct_restorer"):
        nlp.add_pipe(factory, config={"model": str(tmp_path / "first")})
    nlp.to_disk(tmp_path / "second")
    shutil.rmtree(tmp_path / "first")
    text = "anna met mr okafor in lisbon"
    assert annotations(spacy.load(tmp_path / "second")(text)) == annotations(nlp(text))
