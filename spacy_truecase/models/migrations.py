"""Bring a saved model of any earlier format up to the present one.

A migration is frozen. It spells out what its format left to the code of the time, and so imports
nothing of ours.
"""

from collections.abc import Callable
from typing import Any

import srsly

Saved = dict[str, Any]


def migrate(saved: Saved, version: int) -> Saved:
    """Run each migration from the given format on."""
    for step in _MIGRATIONS[version - 1 :]:
        saved = step(saved)
    return saved


_SHAPES_1 = ["lower", "title", "upper", "mixed"]


def _from_format_1(record: Saved) -> Saved:
    """Format 1 is thinc's record of a model, with each attribute in msgpack of its own."""
    name = record["nodes"][0]["name"]
    attrs = {
        key: srsly.msgpack_loads(value) if isinstance(value, bytes) else value
        for key, value in record["attrs"][0].items()
    }
    scheme = attrs["scheme"]
    labels = [[False, mark] for mark in ["", *scheme["marks"]]]
    if "." in scheme["marks"]:
        labels += [[True, mark] for mark in ["", *scheme["marks"]] if mark != "."]
    saved = {
        "architecture": name,
        "settings": {},
        "lang": attrs["lang"],
        "scripts": attrs.get("scripts", []),
        "shapes": _SHAPES_1,
        "scheme": {**scheme, "labels": labels},
        "spellings": list(attrs.get("mixed_forms", {}).values()),
        "bias": attrs.get("bias", {}),
        "window": {"size": 160, "margin": 20},
        "chooses_by_word": False,
        "params": record["params"][0],
        "layers": [_layer_1(record)] if len(record["nodes"]) > 1 else [],
    }
    convert = _ARCHITECTURES_1.get(name)
    return saved | convert(attrs, len(labels)) if convert else saved


def _layer_1(record: Saved) -> Saved:
    """Take the first node away from a record, which leaves that of its one layer."""
    nodes = [
        {**node, "refs": {name: index and index - 1 for name, index in node["refs"].items()}}
        for node in record["nodes"][1:]
    ]
    return {"nodes": nodes, **{key: record[key][1:] for key in ("attrs", "params", "shims")}}


def _pick(attrs: Saved, *keys: str) -> Saved:
    return {key: attrs[key] for key in keys}


def _marks_1(attrs: Saved) -> Saved:
    return {"marks": attrs["scheme"]["marks"], "leading_marks": attrs["scheme"]["leading"]}


def _joint_1(attrs: Saved, n_labels: int) -> Saved:
    settings = {**_marks_1(attrs), **attrs["sizes"], **_pick(attrs, "max_pieces", "bfloat16")}
    if (tables := attrs["tables"]) is None:
        return {"settings": settings, "tables": {}}
    lexicon = tables["lexicon"]
    pair_columns = ["lower lower", "lower capital", "capital lower", "capital capital"]
    pair_columns += ["pause", "stop"]
    features = {
        "blocks": ["word", "pair before", "pair after", "gap before", "gap after", "typed"],
        "word_columns": _SHAPES_1,
        "pair_columns": pair_columns,
        "gap_signs": [
            *(",，、،", ".。।", "?？؟", "!！", ":：", ";；", "…", "—"),
            *("-–", "([{", ")]}", "¿", "¡"),
        ],
        "gap_flags": [
            *("quote", "closing quote", "opening quote", "symbol"),
            *("glued", "line break", "paragraph break"),
        ],
        "quotes": "\"'`“”‘’«»„",
        "symbols": "&/%#@",
        "n_chars": 14,
        "n_char_ids": 256,
        "pieces_per_word": 6,
        "count_scale": 3,
        "count_smoothing": 0.5,
    }
    counts = {
        "hash": "crc32",
        "words": {**lexicon["words"], "columns": _SHAPES_1},
        "pairs": {**lexicon["pairs"], "columns": pair_columns},
    }
    return {
        "settings": settings,
        "spellings": lexicon["mixed"],
        "tables": {
            "features": features,
            "pieces": {"pieces": tables["pieces"], "max_length": 20},
            "lexicon": counts,
        },
    }


def _characters_1(attrs: Saved, n_labels: int) -> Saved:
    switches = _pick(attrs, "cnn", "crf", "recurrent_dropout", "bfloat16")
    alphabet = {
        "letters": attrs["alphabet"],
        "max_word": 40,
        "max_gap": 4,
        "respellings": {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "`": "'"},
    }
    return {"settings": {**attrs["sizes"], **switches}, "tables": {"alphabet": alphabet}}


def _crfsuite_1(attrs: Saved, n_labels: int) -> Saved:
    settings = {
        **_pick(attrs, "tagger", "tags"),
        "labels": "coarse" if attrs["coarse"] else "fine",
        "marks": attrs["scheme"]["marks"],
        "c2": attrs["sgd"]["c2"],
        "iterations": attrs["sgd"]["max_iterations"],
    }
    if attrs["coarse"]:
        columns = {"FF": [0, 0], "FT": [0, 1], "TF": [1, 0], "TT": [1, 1]}
    else:
        columns = {f"{s} {m}": [s, m] for s in range(4) for m in range(n_labels)}
    template = {"reach": 2, "word_grams": 2, "tag_grams": 3, "max_word": 40}
    tables = {"crf": attrs["crf"], "columns": columns, "template": template, "voting_step": 6}
    return {"settings": settings, "tables": tables}


def _transformer_1(attrs: Saved, n_labels: int) -> Saved:
    settings = {**_marks_1(attrs), **_pick(attrs, "train_embeddings", "bfloat16")}
    layout = {"max_word": 30, "max_gap": 4, "line_sign": "|", "paragraph_sign": "||"}
    return {"settings": settings, "tables": {"layout": layout, "gain": 8}}


_ARCHITECTURES_1: dict[str, Callable[[Saved, int], Saved]] = {
    "spacy-truecase.Joint.v1": _joint_1,
    "spacy-truecase.Characters.v1": _characters_1,
    "spacy-truecase.CRFsuite.v1": _crfsuite_1,
    "spacy-truecase.Transformer.v1": _transformer_1,
}
# The encoders of the bundled adapters, by their weights: the Hub's commit, and the other files.
_ENCODERS_2 = {
    "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81": (
        "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9",
        "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    ),
    "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb": (
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        "d66ed8cd4f2a93b358c245e50736fa389ed4f35c0bae7aad0b32abb20c62b579",
        "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
    ),
}


def _from_format_2(saved: Saved) -> Saved:
    """Drop the bias for stops in short messages, and pin an encoder by more than its weights."""
    saved["bias"].pop("message", None)
    saved["short_discount"] = {}
    if saved["architecture"] == "spacy-truecase.Adapter.v1":
        tables = saved["tables"]
        weights = tables.pop("sha256")
        revision, *others = _ENCODERS_2.get(weights, [""])
        checksums = dict(zip(("config.json", "tokenizer.json"), others, strict=False))
        checksums |= {"model.safetensors": weights} if weights else {}
        tables |= {"revision": revision, "checksums": checksums, "packed": None}
        tables.setdefault("int8", False)
    return saved


def _from_format_3(saved: Saved) -> Saved:
    """Format 3 had no yes-or-no labels and no vocabulary, and called an ensemble a partner."""
    saved["scheme"].setdefault("flags", [])
    saved["vocabulary"] = []
    if saved["architecture"] == "spacy-truecase.Adapter.v1":
        saved["tables"]["ensemble"] = saved["tables"].pop("partner")
    return saved


def _from_format_4(saved: Saved) -> Saved:
    """Format 4 had no `written` chain."""
    saved["scheme"].setdefault("written", [])
    return saved


# The first takes format 1 to 2, and so on.
_MIGRATIONS = [_from_format_1, _from_format_2, _from_format_3, _from_format_4]
FORMAT = len(_MIGRATIONS) + 1
