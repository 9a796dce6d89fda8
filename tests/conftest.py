"""Every sample text in these tests is model-written."""

import os
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

from .helpers import SAMPLE, pipeline, train_tiny

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def truecaser():
    return pipeline("truecaser")


@pytest.fixture(scope="session")
def restorer():
    return pipeline("punct_restorer")


@pytest.fixture(scope="session")
def rebuilder():
    return pipeline("punct_restorer", rebuild=True)


@pytest.fixture(scope="session")
def tiny():
    """A small pipeline that knows the sample by heart."""
    return train_tiny(Path(SAMPLE).read_text(encoding="utf8"))


@pytest.fixture
def english():
    if not spacy.util.is_package("en_core_web_sm") and not os.environ.get("CI"):
        pytest.skip("run: python -m spacy download en_core_web_sm")
    return spacy.load("en_core_web_sm")
