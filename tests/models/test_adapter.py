"""Adapters on a tiny local encoder. test_bundled_adapters.py has the real ones."""

import json
import pickle
import shutil
import threading
from types import SimpleNamespace

import numpy as np
import pytest
import spacy
import torch
from hypothesis import given, settings
from spacy.cli.train import train
from transformers import AutoModel

from spacy_truecase import restore, restore_many
from spacy_truecase.models.adapter import model as adapter
from spacy_truecase.models.adapter.ensemble import Ensemble
from spacy_truecase.models.layers.chains import add_labels
from spacy_truecase.models.pretrained import build_pretrained_v1
from spacy_truecase.text.passages import Passage
from spacy_truecase.training.finetune import Hyperparameters

from ..helpers import (
    ROOT,
    SAMPLE,
    annotations,
    assert_only_edits,
    learn,
    passage,
    pipeline,
    texts,
    train_model,
    training_passages,
)

pytestmark = pytest.mark.slow
TEXT = "Did NASA call today? Yes, they rang Anna's iPhone."
BARE = "did nasa call today yes they rang anna's iphone"


@pytest.fixture(scope="module")
def config(tiny_encoder):
    return {"@architectures": adapter.NAME, "name": str(tiny_encoder), "rank": 4}


@pytest.fixture(scope="module")
def tuned(config):
    return train_model(TEXT, config, steps=50)


@pytest.fixture(scope="module")
def saved(tuned, tmp_path_factory):
    tuned.to_disk(folder := tmp_path_factory.mktemp("pipeline"))
    return folder


def copy_of(nlp, **attributes):
    """A pipeline with the same model, which has yet to load its encoder."""
    copy = pipeline("punct_restorer", model={"@architectures": adapter.NAME})
    model = copy.from_bytes(nlp.to_bytes()).get_pipe("punct_restorer").model
    vars(model).update(attributes)
    return copy, model


def test_it_overfits_and_a_saved_pipeline_holds_the_encoder(tuned, saved, tmp_path):
    assert tuned(BARE)._.restored_text == TEXT
    nlp, model = copy_of(tuned, encoder_folder=str(saved / "punct_restorer/encoder"))
    model.settings["name"] = "gone/encoder"
    nlp.to_disk(tmp_path)
    copy = spacy.load(tmp_path)
    copy.to_disk(tmp_path)  # onto the files that it is reading
    assert annotations(copy(BARE)) == annotations(tuned(BARE))
    assert annotations(pickle.loads(pickle.dumps(copy))(BARE)) == annotations(tuned(BARE))


def test_onnx_runtime_scores_as_torch_does(tuned):
    model, batch = tuned.get_pipe("punct_restorer").model, [passage(BARE), passage("yes")]
    learning = model.score_for_update(batch, 0.0)[0].emissions
    np.testing.assert_allclose(model.score(batch).emissions, learning, atol=1e-3)


def test_passages_in_one_row_read_as_the_library_reads_each_alone(config, tiny_encoder):
    model = train_model(TEXT, config, steps=0).get_pipe("punct_restorer").model
    library = AutoModel.from_pretrained(tiny_encoder)
    encoded = model.encode([passage("a bc"), passage(BARE), passage("d")])
    with torch.no_grad():
        alone = [library(torch.tensor(own.ids[None]))[0][0][own.reads] for own in encoded]
    found = model._in_torch().read(encoded, {}, model.scale)
    np.testing.assert_allclose(found, torch.cat(alone).numpy(), atol=1e-5)


def test_int8_scores_are_close_and_the_same_in_any_batch_and_after_saving(tuned):
    batch = [passage(BARE), passage("yes"), passage("today they rang"), passage("did")]
    exact = tuned.get_pipe("punct_restorer").model.score(batch).emissions
    nlp, model = copy_of(tuned, int8=True)
    together = model.score(batch).emissions
    assert 1e-4 < abs(together - exact).max() < 0.05 * abs(exact).max()
    alone = [copy_of(nlp)[1].score([own]).emissions for own in batch]
    np.testing.assert_allclose(np.concatenate(alone), together, atol=1e-5)


def test_training_in_int8_has_nearly_the_exact_gradient(tuned):
    gradients = []
    for int8 in (False, True):
        nlp, model = copy_of(tuned)
        model.settings["int8"] = int8
        learn(model, training_passages(nlp, "We rang Bo. Was he in?"))
        gradients.append([model.get_grad(n).ravel() for n in model.param_names if "lora" in n])
    exact, rounded = map(np.concatenate, gradients)
    assert 0.98 < np.corrcoef(exact, rounded)[0, 1] < 1


def test_frozen_blocks_must_leave_one_to_train(config):
    with pytest.raises(ValueError, match="`frozen_blocks` must be from 0 to 0"):
        train_model(TEXT, config | {"frozen_blocks": 1}, steps=0)


def test_a_result_does_not_depend_on_the_threads_and_none_outlives_a_call(saved):
    text, before = "\n\n".join([BARE, "yes", f"{BARE} " * 30] * 3), threading.active_count()
    assert len({restore(text, model=saved, threads=n) for n in (1, 2, 5)}) == 1
    assert threading.active_count() == before


def test_which_pieces_a_word_is_read_from(tuned):
    model = tuned.get_pipe("punct_restorer").model
    (pieces,) = model.encode([Passage(["abc", "d", "[mask]"], [" ", ", ", " ", "\n\n"], [0] * 3)])
    names = np.array(list(map(model.encoder.tokenizer.id_to_token, pieces.ids)))
    assert names[:4].tolist() == ["[CLS]", ".", ".", "."]
    assert names[pieces.reads].tolist() == [["a", "##c", ","], ["d", "d", "["], ["[", "]", "[SEP]"]]


def test_more_pieces_than_the_encoder_takes(tuned):
    model = tuned.get_pipe("punct_restorer").model
    parts = model.encode([passage("today " * 190)])
    assert max(len(own.ids) for own in parts) <= 512 < sum(len(own.ids) for own in parts)
    lasts = np.concatenate([own.ids[own.reads[:, 1]] for own in parts])
    assert list(map(model.encoder.tokenizer.id_to_token, lasts)) == ["##y"] * 190


def test_every_parameter_gets_its_true_gradient(config):
    nlp = train_model(TEXT, config, steps=3)
    model, batch = nlp.get_pipe("punct_restorer").model, training_passages(nlp, TEXT)
    learn(model, batch)
    gradients = {name: model.get_grad(name).copy() for name in model.param_names}
    for name, gradient in gradients.items():
        start, losses = model.get_param(name).copy(), []
        step = 0.02 * gradient / np.linalg.norm(gradient)
        for value in (start + step, start - step, start):
            model.set_param(name, value)
            losses.append(learn(model, batch))
        expected = pytest.approx((gradient * step).sum(), rel=0.05, abs=1e-6)
        assert (losses[0] - losses[1]) / 2 == expected, name


def test_a_batch_in_several_rows_has_the_same_scores_and_gradients(tuned, monkeypatch):
    results = []
    for size in (1400, 10):
        monkeypatch.setattr("spacy_truecase.models.adapter.network_torch._ROW_SIZE", size)
        nlp, model = copy_of(tuned)
        learn(model, batch := training_passages(nlp, "We met in Rome.\nYes, twice.\nDid you?"))
        results.append([model.score(batch).emissions, *map(model.get_grad, model.param_names)])
    for whole, in_rows in zip(*results, strict=True):
        np.testing.assert_allclose(whole, in_rows, atol=1e-3)


def test_padding_changes_no_score_in_training(tuned):
    _, model = copy_of(tuned)
    batch = [passage(text) for text in ("yes", BARE, "did you")]
    alone = np.concatenate([model.score([one]).emissions for one in batch])
    np.testing.assert_allclose(model.score_for_update(batch, 0.0)[0].emissions, alone, atol=1e-3)


@settings(max_examples=40)
@given(texts)
def test_only_case_and_marks_change_in_any_batch(tuned, text):
    alone = tuned(text)._.restored_text
    assert_only_edits(text, alone)
    assert list(tuned.pipe([BARE, text]))[1]._.restored_text == alone


def test_workers_do_not_hang_once_torch_has_used_threads(tuned, saved):
    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    try:
        expected = [restore(" ".join([BARE] * 20), model=saved)] * 2
        assert list(restore_many([" ".join([BARE] * 20)] * 2, model=saved, n_process=2)) == expected
        assert [doc._.restored_text for doc in tuned.pipe([BARE] * 2, n_process=2)] == [TEXT] * 2
        assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(threads)


def test_a_second_model_has_its_share_and_is_saved_whole(tuned, restorer):
    nlp, model = copy_of(tuned)
    model.ensemble = Ensemble(build_pretrained_v1(), {"case": 1.0, "mark": 0.0})
    add_labels(model, model.scheme.extended(";", apostrophes=False))  # which `en` lacks
    nlp.from_bytes(nlp.to_bytes())
    assert nlp(BARE)._.restored_text == TEXT
    text = "we saw mccain in paris"
    assert nlp(text)._.restored_text.count("McCain") == 1
    assert "McCain" not in tuned(text)._.restored_text
    assert len(nlp.to_bytes()) > len(restorer.get_pipe("punct_restorer").to_bytes())


def test_the_encoder_is_checked_by_its_digest(tuned, tiny_encoder, tmp_path, monkeypatch):
    shutil.copytree(tiny_encoder, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("SPACY_TRUECASE_ENCODER", str(tmp_path))
    assert copy_of(tuned)[0](BARE)._.restored_text == TEXT
    weights = (tmp_path / "model.safetensors").rename(tmp_path / "pytorch_model.bin")
    with pytest.raises(OSError, match=r"lacks model\.safetensors"):
        copy_of(tuned)[0](BARE)
    (tmp_path / "model.safetensors").write_bytes(weights.read_bytes()[:-1] + b"?")
    with pytest.raises(ValueError, match="its SHA-256 is"):
        copy_of(tuned)[0](BARE)


def test_with_no_network_the_error_says_what_to_run(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(OSError, match=r"run: hf download FacebookAI/xlm-roberta-base config"):
        pipeline("truecaser", model={"name": "xx_trf"})("hello")


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json"])
def test_the_other_files_are_checked_too(tuned, config, tiny_encoder, tmp_path, name):
    shutil.copytree(tiny_encoder, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text(json.dumps(json.loads((tmp_path / name).read_bytes()))[:-9])
    with pytest.raises(ValueError, match=f"{name} is damaged"):
        copy_of(tuned, encoder_folder=str(tmp_path))[0](BARE)
    with pytest.raises(ValueError, match=r"is damaged.*Copy it again"):
        train_model(TEXT, config | {"name": str(tmp_path)}, steps=0)


def test_a_download_is_pinned_and_announced(tuned, tiny_encoder, monkeypatch, caplog):
    asked = []

    def download(name, file, revision):
        asked.append(revision)
        if revision != "main":  # as a mirror may answer
            raise OSError("not found")
        return tiny_encoder / file

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", lambda _: SimpleNamespace(size=2e9))
    nlp, model = copy_of(tuned, revision="a" * 40)
    model.settings["name"] = "some/encoder"
    assert nlp(BARE)._.restored_text == TEXT
    assert asked[:2] == ["a" * 40, "main"]
    assert "Downloading some/encoder (2.0 GB)" in caplog.text


def test_the_command_fetches_an_encoder(run, saved):
    assert run(f"download {saved}")[:2] == (0, f"{saved} is ready, and now needs no network.\n")


def test_the_command_fine_tunes_one(run, saved, monkeypatch):
    # A random encoder needs far larger steps than a pretrained one.
    monkeypatch.setattr(
        "spacy_truecase.training.finetune._FOR_ADAPTERS", Hyperparameters(rate=0.02, reach=1)
    )
    text = "".join(f"Anna met Sam {i} times; they took a tram.\n\n" for i in range(250))
    arguments = f"finetune a.txt -o new --model {saved} --marks ,.; --steps 12"
    status, output, errors = run(arguments, {"a.txt": text})
    assert status == 0, errors
    assert "starting model" not in output
    assert ";" in spacy.load("new").get_pipe("punct_restorer").labels
    assert run("restore --model new", stdin="yes")[1].startswith("Yes")


def test_the_config_trains_and_resumes(tiny_encoder, tmp_path):
    overrides = {
        "nlp.lang": "xx",
        "paths.train": str(SAMPLE),
        "paths.dev": str(SAMPLE),
        "paths.encoder": str(tiny_encoder),
        "paths.checkpoint": str(tmp_path / "run.checkpoint"),
        "training.before_update.every": 2,
        "components.punct_restorer.model.bfloat16": True,
    }
    for steps in (2, 3):
        overrides["training.max_steps"] = steps
        train(ROOT / "configs/adapter.cfg", tmp_path, overrides=overrides)
    nlp = spacy.load(tmp_path / "model-last")
    model = nlp.get_pipe("punct_restorer").model
    assert nlp.config["training"]["optimizer"]["learn_rate"]["done"] == 2
    assert all(model.get_param(name).any() for name in model.param_names)
    assert model.scripts == []
