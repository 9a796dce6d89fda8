"""From the scores of the `papers` workflow, write its tables and plot its learning curve."""

import argparse
from collections.abc import Iterator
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
        yield f"| {row['model']} | {row['steps']} | {figures} | {RAMENA[row['model']]} |"
    yield "\n| Features | Labels | Words | ALTA score | The paper's |\n|---|---|--:|--:|--:|"
    for row in crf:
        name, theirs = LUI_WANG[row["tags"]]
        is_theirs = row["words"] == crf[0]["words"] and row["labels"] == "coarse"
        figures = f"{row['words']:,} | {row['alta']:.3f} | {f'{theirs:.3f}' * is_theirs}"
        yield f"| {name} | {row['labels']} | {figures} |"


def plot(crf: Rows, path: Path) -> None:
    figure = require("matplotlib.figure", extra="papers").Figure((6, 3.4), layout="constrained")
    axes = figure.subplots()
    for n_tags, label in ((3, "Words, POS, chunks and entities"), (0, "Words")):
        rows = [row for row in crf if row["tags"] == n_tags and row["labels"] == "coarse"]
        sizes = [row["words"] for row in rows]
        axes.semilogx(sizes, [row["alta"] for row in rows], marker="o", label=label)
    axes.minorticks_off()
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.set(xlabel="Words of training text", ylabel="ALTA score")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("metrics", type=Path)
    folder = parser.parse_args().metrics
    found: list[Any] = [
        srsly.read_json(folder / f"{n}.json") for n in ("variants", "ramena", "crf")
    ]
    text = "\n".join(tables(*found))
    (folder / "papers.md").write_text(text + "\n", encoding="utf8")
    print(text)
    plot(found[-1], folder / "learning-curve.svg")


if __name__ == "__main__":
    main()
