import multiprocessing
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice

import pandas as pd
import pytest
import spacy
from threadpoolctl import threadpool_info, threadpool_limits

from spacy_truecase import Restorer, restore, restore_many
from spacy_truecase.inference.router import Router
from spacy_truecase.inference.runner import Runner
from spacy_truecase.options import Options
from spacy_truecase.text.chunks import Context
from spacy_truecase.text.gaps import read_gap

from ..helpers import DATA

pytestmark = pytest.mark.usefixtures("script")

TEXTS = ["we flew to paris", None, "", "THANK YOU", float("nan"), pd.NA, "i do"]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("n_process", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_it_keeps_order_and_passes_missing_values(n_process):
    results = list(restore_many(TEXTS * 160, n_process=n_process))
    assert results == [restore(t) if isinstance(t, str) else t for t in TEXTS] * 160


def test_one_text_in_two_styles_is_no_repeat():
    rows = [(i, "ada lovelace", Context(style=style)) for i, style in enumerate([None, "name"] * 2)]
    found = Runner(Router(Options())).restore_each(rows)
    assert list(found) == list(enumerate(["Ada lovelace.", "Ada Lovelace"] * 2))


def test_it_is_lazy():
    results = restore_many("i do" if i < 2 else None for i in count())
    assert list(islice(results, 3)) == ["I do.", "I do.", None]


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ("one text", {}, "call restore"),
        (pd.DataFrame({"text": ["a"]}), {}, "one column"),
        (["a", 5], {}, "Item 1 is 5"),
        (["a"], {"n_process": 0}, "1 or more"),
        (["a"], {"style": "title"}, '"name" or "headline"'),
        (["a"], {"marks": ",.;"}, "cannot restore ';'"),
        (["a"], {"hints": "IT"}, "`hints` must be a list"),
    ],
)
def test_wrong_arguments(texts, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        list(restore_many(texts, **options))


def test_overwrite():
    assert restore("we FLEW to paris", overwrite=True) == "We flew to Paris."
    assert restore("WE FLEW TO PARIS", overwrite=False) == "WE FLEW TO PARIS."


def test_a_model_loads_once_for_all_threads_and_terms(monkeypatch, tmp_path):

    (tmp_path / "model").symlink_to(DATA / "format-1/pipeline")
    loads, load = [], spacy.load
    monkeypatch.setattr(spacy, "load", lambda path: loads.append(path) or load(path))
    threads = [
        threading.Thread(
            target=restore, args=["hi"], kwargs={"model": tmp_path / "model", "terms": [f"T{i}"]}
        )
        for i in range(12)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(loads) == 1


def test_a_long_gap_is_not_kept_alive():
    gap = " " * 5000 + "~"
    restore(f"a{gap}b")
    assert not any(len(key) > 1000 for key in read_gap.__self__)


def test_a_restorer_serves_every_way_in_and_pickles():
    restorer, expected = pickle.loads(pickle.dumps(Restorer(terms=["FLEW"]))), "We FLEW."
    stream = restorer.stream(lookahead=2)
    assert restorer("we flew") == stream.feed("we flew") + stream.flush() == expected
    assert restorer.words(["we", "flew"]) == expected.split()
    assert (
        [restorer.transcript(["we", "flew"]).text] == list(restorer.many(["we flew"])) == [expected]
    )


def restore_in_two(texts):
    return list(restore_many(texts, n_process=2))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_pools_worker_may_ask_for_processes():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(restore_in_two, [["i do"]]) == ["I do."]


def test_the_hosts_threads_stay_as_they_were():
    with threadpool_limits(2):
        before = threadpool_info()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(partial(restore, model=DATA / "format-1/pipeline"), ["hi there"] * 20))
        assert threadpool_info()[: len(before)] == before


def test_data_stays_as_it_does_in_a_table(script):
    assert list(restore_many(["n/a", "12345", "=SUM(a1)", "thank you"])) == [
        "n/a",
        "12345",
        "=SUM(a1)",
        "Thank you.",
    ]
