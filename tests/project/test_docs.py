"""Runs the code blocks of the manual. test_ray.py runs those of its page."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest

import spacy_truecase
from spacy_truecase.ray import RestoreBatch

from ..helpers import ROOT, SAMPLE

pytestmark = pytest.mark.slow
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
# Keeps the documented training runs short, and off the network.
SHORT = "--training.max_steps 1 --paths.embeddings null"


PUBLIC = [
    *(getattr(spacy_truecase, name) for name in spacy_truecase.__all__),
    RestoreBatch,
    *(
        e.load()
        for e in distribution("spacy-truecase").entry_points
        if e.group != "console_scripts"
    ),
]


def run_examples(text, names):
    test = doctest.DocTestParser().get_doctest(text, dict(names), "example", None, 0)
    result = doctest.DocTestRunner(verbose=False).run(test)
    assert result.attempted
    assert not result.failed


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{i}")
        for page in PAGES
        for i, block in enumerate(
            re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf8"))
        )
    ]


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python(block, tmp_path, monkeypatch, request):
    if "en_core_web_sm" in block:
        request.getfixturevalue("english")
    monkeypatch.chdir(tmp_path)
    run_examples(block, {})


@pytest.mark.parametrize("function", PUBLIC, ids=lambda function: function.__name__)
def test_a_public_docstring_explains_each_argument_and_has_an_example(
    function, tmp_path, monkeypatch
):
    text = inspect.getdoc(function)
    for name in inspect.signature(function).parameters:
        assert name[0] == "_" or re.search(rf"(?m)^{name} \(.+\): ", text), name
    monkeypatch.chdir(tmp_path)
    run_examples(text, vars(inspect.getmodule(function)))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("block", blocks("console"))
def test_shell(block, tmp_path):
    """Each `$` line runs. What follows it, if anything, is its output."""
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    for folder in ("corpus/train", "corpus/dev"):
        (tmp_path / folder).mkdir(parents=True)
        shutil.copy(SAMPLE, tmp_path / folder)
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    for entry in re.split(r"(?m)^\$ ", block.replace("\\\n", ""))[1:]:
        command, _, expected = entry.partition("\n")
        if "spacy train" in command:
            command += " " + (SHORT if "joint.cfg" in command else "--training.max_steps 1")
        result = subprocess.run(
            ["bash", "-c", command], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        assert not expected or result.stdout.strip() == expected.strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf8")):
        text = (page.parent / name if name else page).read_text("utf8")
        titles = re.findall(r"(?m)^#+ (.*)", text.lower())
        headings = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
        assert not anchor or anchor in headings
