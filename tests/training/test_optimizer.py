import numpy as np
import pytest
import torch

from spacy_truecase.training import optimizer
from spacy_truecase.training.optimizer import create_muon_v1


@pytest.mark.parametrize("shape", [(32, 96), (96, 32), (2, 40, 64)])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_muon_agrees_with_torchs(shape, dtype, monkeypatch):
    monkeypatch.setattr(optimizer, "_quickest_dtype", lambda device: dtype)
    random = np.random.default_rng(0)
    start = random.normal(size=shape).astype("float32")
    weights = start.copy()
    matrices = list(torch.tensor(start).view(-1, *shape[-2:]))
    ours = create_muon_v1(learn_rate=0.01, L2=0.2)
    theirs = torch.optim.Muon(
        matrices, lr=0.01, weight_decay=0.2, momentum=0.9, adjust_lr_fn="match_rms_adamw"
    )
    for _ in range(4):
        gradient = random.normal(size=shape).astype("float32")
        for matrix, own in zip(matrices, gradient.reshape(-1, *shape[-2:]), strict=True):
            matrix.grad = torch.tensor(own)
        theirs.step()
        ours((0, "W"), weights, gradient)
        assert not gradient.any()
    expected = torch.stack(matrices).numpy().reshape(shape) - start
    # Torch rounds to bfloat16.
    assert np.linalg.norm(weights - start - expected) < 0.02 * np.linalg.norm(expected)


def test_muon_leaves_a_matrix_with_no_gradient_alone():
    weights = np.ones((32, 32), "float32")
    create_muon_v1(learn_rate=0.01)((0, "W"), weights, np.zeros_like(weights))
    assert (weights == 1).all()
