from itertools import product

import numpy as np
import pytest

from spacy_truecase.models.layers.crf import CRF

LENGTHS = [4, 1, 3]
MASK = np.arange(4)[:, None] < LENGTHS


@pytest.fixture(params=range(4))
def problem(request):
    rng = np.random.default_rng(request.param)
    extra = rng.random((4, 3, 3)) < 0.2 * (request.param % 3)  # with none, one path is right
    allowed = np.eye(3, dtype=bool)[rng.integers(3, size=(4, 3))] | extra
    return rng.normal(0, 2, (3, 3)), rng.normal(0, 2, (4, 3, 3)), allowed


def enumerate_paths(transitions, emissions):
    paths = np.array(list(product(range(3), repeat=len(emissions))))
    scores = emissions[np.arange(len(emissions)), paths].sum(1)
    scores += transitions[paths[:, :-1], paths[:, 1:]].sum(1)
    return paths, np.exp(scores) / np.exp(scores).sum()


def test_against_brute_force(problem):
    transitions, emissions, allowed = problem
    crf = CRF(transitions)
    best = crf.max_marginals(emissions, MASK).argmax(axis=2)
    marginals = crf.marginals(emissions, MASK)
    loss = 0
    for b, length in enumerate(LENGTHS):
        paths, probs = enumerate_paths(transitions, emissions[:length, b])
        assert best[:length, b].tolist() == paths[probs.argmax()].tolist()
        expected = np.einsum("p,ptl->tl", probs, np.eye(3)[paths])
        np.testing.assert_allclose(marginals[:length, b], expected)
        loss -= np.log(probs[allowed[np.arange(length), b, paths].all(1)].sum())
    assert crf.loss(emissions, MASK, allowed)[0] == pytest.approx(loss)


def test_gradients_against_finite_differences(problem):
    transitions, emissions, allowed = problem
    crf = CRF(transitions)
    loss, *gradients = crf.loss(emissions, MASK, allowed)
    for array, gradient in zip((emissions, transitions), gradients, strict=True):
        for index in np.ndindex(array.shape):
            array[index] += 1e-6
            slope = (CRF(transitions).loss(emissions, MASK, allowed)[0] - loss) / 1e-6
            array[index] -= 1e-6
            assert gradient[index] == pytest.approx(slope, abs=1e-4)


def test_long_and_extreme_input_stays_finite():
    emissions = np.random.default_rng(0).normal(0, 300, (2000, 1, 3)).astype("float32")
    mask = np.ones((2000, 1), bool)
    crf = CRF(np.full((3, 3), 20, "float32"))
    np.testing.assert_allclose(crf.marginals(emissions, mask).sum(2), 1, rtol=1e-5)
    assert np.isfinite(crf.loss(emissions, mask, emissions == emissions.min(2, keepdims=True))[0])


def test_chains_side_by_side_are_independent(problem):
    transitions, emissions, allowed = problem
    parts = [(transitions, emissions), (-transitions[1:, 1:], 400 * emissions[..., 1:])]
    both, alone = CRF(*(part[0] for part in parts)), [CRF(part[0]) for part in parts]
    joined = np.concatenate([part[1] for part in parts], axis=2)
    best, marginals = both.max_marginals(joined, MASK), both.marginals(joined, MASK)
    for i, (crf, chain) in enumerate(zip(alone, both.chains, strict=True)):
        np.testing.assert_allclose(best[MASK][:, chain], crf.max_marginals(parts[i][1], MASK)[MASK])
        np.testing.assert_allclose(marginals[..., chain], crf.marginals(parts[i][1], MASK))
    anything = np.pad(allowed, ((0, 0), (0, 0), (0, 2)), constant_values=True)
    assert both.loss(joined, MASK, anything)[0] == pytest.approx(
        alone[0].loss(emissions, MASK, allowed)[0]
    )
