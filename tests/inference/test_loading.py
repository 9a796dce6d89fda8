"""Which model `model` and `lang` pick. No encoder is loaded here."""

import shutil

import pytest
import spacy

from spacy_truecase import Stream, restore
from spacy_truecase.inference.loading import bundled_name, load_pipeline
from spacy_truecase.options import Options, check_language

from ..helpers import DATA, pipeline


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ("de", "de"),
        ("DE", "de"),
        ("pt-BR", "pt"),
        ("en_US", "en"),
        ("deu", "de"),
        ("ka", "ka"),
        ("xx", "xx"),
        ("fr_ca", "fr-CA"),
    ],
)
def test_a_language_tag(given, code):
    assert check_language(given) == code


@pytest.mark.parametrize("given", ["german", "zz", "", "../de", 7])
def test_what_is_no_language(given):
    with pytest.raises(ValueError, match="must be a language's code"):
        restore("hallo", lang=given)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({}, "en_trf"),
        ({"lang": "en-GB"}, "en_trf"),
        ({"punct": False}, "en"),
        ({"style": "name"}, "en"),
        ({"lang": "de", "punct": False}, "xx_trf"),
        ({"lang": "xx"}, "xx_trf"),
        ({"lang": "de", "model": "en"}, "en"),
    ],
    ids=str,
)
def test_the_language_and_the_task_choose_the_model(options, name):
    assert bundled_name(Options(**options)) == name


def test_a_pipelines_language_chooses_its_model():
    nlp = load_pipeline(Options(lang="de"))
    assert (nlp.lang, nlp.get_pipe("punct_restorer").labels) == ("de", (",", ".", "?", "¿"))
    assert pipeline("truecaser", lang="de").get_pipe("truecaser").model.lang == "xx"
    english = pipeline("truecaser", "punct_restorer")
    assert [own.model.name[15:] for _, own in english.pipeline] == ["Joint.v1", "Adapter.v1"]


def test_a_components_model_may_be_a_name(tmp_path):
    pipeline("truecaser", model="en_char").to_disk(tmp_path)
    assert "Characters" in spacy.load(tmp_path).get_pipe("truecaser").model.name


def test_a_relative_path_follows_the_working_directory(restorer, tmp_path, monkeypatch):
    shutil.copytree(DATA / "format-1/pipeline", tmp_path / "a/model")
    (tmp_path / "b").mkdir()
    restorer.to_disk(tmp_path / "b/model")
    results = []
    for folder in "ab":
        monkeypatch.chdir(tmp_path / folder)
        results.append("TRAM" in restore("they took a tram", model="model"))
    assert results == [True, False]


def test_a_bundled_name_is_a_model_unless_a_pipeline_has_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert restore("we flew to france", model="en_char") == "We flew to France"
    for name in ("en", "en_trf"):
        shutil.copytree(DATA / "format-1/pipeline", name)
    assert restore("they took a tram", model="en_trf").endswith("TRAM.")
    assert restore("they took a tram", punct=False).endswith("tram")
    with pytest.raises(ValueError, match="one of en, en_char, en_trf, en_trf_large, xx_trf"):
        restore("a", model="de_trf")


def test_english_weights_in_another_language_warn():
    with pytest.warns(UserWarning, match="xx_trf"):
        pipeline("truecaser", lang="nl", model="en")
    with pytest.warns(UserWarning, match="xx_trf"):
        Stream(model="en", lang="nl")


@pytest.mark.filterwarnings("default")
def test_a_script_that_the_model_does_not_know_warns(run, script):
    with pytest.warns(UserWarning, match="Cyrillic script.*xx_trf"):
        assert restore("где вокзал") == "где вокзал"
    status, output, errors = run("restore", stdin="πού είναι ο σταθμός")
    assert (status, output) == (0, "πού είναι ο σταθμός")
    assert errors.startswith("spacy-truecase: This text is in the Greek script")


@pytest.mark.filterwarnings("error")
def test_a_quoted_word_in_another_script_does_not_warn(script):
    assert "москва" in restore("the russians call it москва")


def test_a_mapping_is_no_list_of_terms():
    with pytest.raises(ValueError, match="not a mapping"):
        restore("nasa", terms={"nasa": "NASA"})


def test_a_component_takes_a_trained_pipeline_with_new_settings():
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "punct_restorer", config={"model": str(DATA / "format-1/pipeline"), "terms": ["MET"]}
    )
    assert nlp("anna met mr okafor in lisbon")._.restored_text == "Anna MET Mr. Okafor in Lisbon."
