"""Make the table of names that the rules of style="name" would get wrong.

python -m recipes.build_names FOLDER    # of .xz lists, with a name on each line
"""

import argparse
import json
import lzma
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_truecase.names.casing import TABLE, NameTable, by_rule, case_name, pair_key, word_key
from spacy_truecase.text.case import case_map, normalize, stem
from spacy_truecase.text.words import split_words

CASE = case_map("en")
_MAX_PARTICLE = 3  # letters; a longer word in lower case shows a title, and no name

Name = tuple[list[str], list[str], list[str]]


def read_names(folder: Path) -> Iterator[Name]:
    """Yield each name's forms, lowercase words and gaps."""
    for file in sorted(folder.glob("*.xz")):
        with lzma.open(file, "rt", encoding="utf8") as lines:
            for line in map(str.strip, lines):
                split = split_words(line)
                forms = [normalize(stem(form)) for form in split.forms(line)]
                is_title = any(
                    f.islower() and f.isalpha() and len(f) > _MAX_PARTICLE for f in forms
                )
                if forms and not is_title and not forms[0].islower():
                    yield forms, list(map(CASE.lower, forms)), split.gaps(line)


def learn_words(names: list[Name]) -> dict[str, str]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    right: Counter[str] = Counter()
    for forms, words, gaps in names:
        for i, form in enumerate(forms):
            seen[word_key(words, gaps, i)][form] += 1
            right[word_key(words, gaps, i)] += form == (
                by_rule(words, gaps, i, CASE) or CASE.capitalize(words[i])
            )
    table = {}
    for key, counts in seen.items():
        form, count = counts.most_common(1)[0]
        # What a particle does depends on its place, which the rules and the pairs know.
        is_particle = by_rule(["x", key, "x"], [" "] * 4, 1, CASE) == key
        if count > right[key] and not is_particle:
            table[key] = form
    for key, form in list(
        table.items()
    ):  # a spelling holds in the other places too, if unseen there
        if not form.islower():
            others = (place + key.lstrip("^-") for place in ("", "^", "-"))
            table |= {other: form for other in others if other not in seen}
    return table


def learn_pairs(names: list[Name], table: NameTable) -> dict[str, str]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    right: Counter[str] = Counter()
    for forms, words, gaps in names:
        found = case_name(words, gaps, table, CASE, {})
        for i in range(len(words) - 1):
            seen[pair_key(words, i)][" ".join(forms[i : i + 2])] += 1
            right[pair_key(words, i)] += found[i : i + 2] == forms[i : i + 2]
    best = {key: counts.most_common(1)[0] for key, counts in seen.items()}
    return {key: pair for key, (pair, count) in best.items() if count > right[key]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", type=Path, default=TABLE)
    args = parser.parse_args()
    names = list(read_names(args.folder))
    words = learn_words(names)
    table = NameTable(words, learn_pairs(names, NameTable(words, {})))
    text = json.dumps(table._asdict(), ensure_ascii=False, indent=0, sort_keys=True)
    args.output.write_text(text + "\n", encoding="utf8")
    print(f"Wrote {args.output}: {len(table.words):,} words and {len(table.pairs):,} pairs")


if __name__ == "__main__":
    main()
