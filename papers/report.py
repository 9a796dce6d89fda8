"""From the scores of the `papers` workflow, write its tables and plot its learning curves."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import srsly

from spacy_truecase.models.optional import require

Rows = list[dict[str, Any]]
RAMENA = {"BiLSTM": 93.12, "CNN, BiLSTM": 93.53, "CNN, BiLSTM, CRF": 94.02}
LUI_WANG = [("Words", 0.461), ("+ POS", 0.592), ("+ chunks", 0.610), ("+ entities", 0.617)]


def tables(variants: Rows, full: dict[str, Any], crf: Rows) -> Iterator[str]:
    yield "| Model | Steps | Accuracy | P | R | F1 | The paper's F1 |"
    yield "|---|--:|--:|--:|--:|--:|--:|"
    for row in [*variants, {"model": "CNN, BiLSTM, CRF", "steps": "all", **full}]:
        figures = " | ".join(f"{100 * row[key]:.1f}" for key in ("accuracy", "p", "r", "f"))
        yield f"| {_label(row)} | {row['steps']} | {figures} | {RAMENA[row['model']]} |"
    yield "\n| Features | Labels | Words | ALTA score | The paper's |\n|---|---|--:|--:|--:|"
    for row in crf:
        name, theirs = LUI_WANG[row["tags"]]
        is_theirs = row["words"] == crf[0]["words"] and row["labels"] == "coarse"
        figures = f"{row['words']:,} | {row['alta']:.3f} | {f'{theirs:.3f}' * is_theirs}"
        yield f"| {name} | {row['labels']} | {figures} |"


def rare_words_table(rare: Rows) -> Iterator[str]:
    yield f"\n| Case F1 | Words | {' | '.join(rare[0]['f'])} |"
    yield "|---|--:|" + "--:|" * len(rare[0]["f"])
    for row in rare:
        figures = " | ".join(f"{100 * f1:.1f}" for f1 in row["f"].values())
        yield f"| {row['kind']} | {row['words']} | {figures} |"


def _label(row: dict[str, Any]) -> str:
    return row["model"] + (" (second seed)" if row.get("seed") else "")


@contextmanager
def _plot(path: Path, x: str, y: str) -> Iterator[Any]:
    figure = require("matplotlib.figure", extra="papers").Figure((6, 3.4), layout="constrained")
    axes = figure.subplots()
    yield axes
    axes.set(xlabel=x, ylabel=y)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def draw_variants(axes: Any, variants: Rows) -> None:
    for row in variants:
        points = row["curve"][1:]  # the untrained model's score would flatten the rest
        axes.plot(*zip(*points, strict=True), marker="o", label=_label(row))


def draw_crf(axes: Any, crf: Rows) -> None:
    for n_tags, label in ((3, "Words, POS, chunks and entities"), (0, "Words")):
        rows = [row for row in crf if row["tags"] == n_tags and row["labels"] == "coarse"]
        sizes = [row["words"] for row in rows]
        axes.semilogx(sizes, [row["alta"] for row in rows], marker="o", label=label)
    axes.minorticks_off()
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("metrics", type=Path)
    folder = parser.parse_args().metrics
    found: list[Any] = [
        srsly.read_json(folder / f"{n}.json") for n in ("variants", "ramena", "crf")
    ]
    rare = folder / "rare-words.json"  # its step may be left out
    more = rare_words_table(json.loads(rare.read_bytes())) if rare.exists() else []
    text = "\n".join([*tables(*found), *more])
    (folder / "papers.md").write_text(text + "\n", encoding="utf8")
    print(text)
    with _plot(folder / "variants.svg", "Steps", "Case F1 on development text") as axes:
        draw_variants(axes, found[0])
    with _plot(folder / "learning-curve.svg", "Words of training text", "ALTA score") as axes:
        draw_crf(axes, found[-1])


if __name__ == "__main__":
    main()
