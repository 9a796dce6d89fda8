"""Keep a text's edits on its Doc, in a form that msgpack can carry."""

from bisect import bisect_left, bisect_right
from typing import Any, NamedTuple
from weakref import WeakSet

from numpy.typing import NDArray
from spacy.attrs import ENT_ID, ORTH, SPACY
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..text.code import find_code
from ..text.edits import Edits
from ..text.offsets import OffsetMap

KEY = "spacy_truecase"
FORMAT = 4
# spaCy drops user data in many ways, and a rebuilt Doc would then pass for its own source. So it
# also has an empty span group of this name, and each added token has it as its `ent_id_`. No way
# of saving, joining or cutting a Doc drops both.
REBUILT = "spacy_truecase.rebuilt"
# These Docs have been searched for such a token, which each token's extensions must not do again.
_UNMARKED: WeakSet[Doc] = WeakSet()


class DocEdits(NamedTuple):
    """A Doc's edits, with what leads from its text back to the source."""

    edits: Edits
    # The ranges in which `doc.text` differs from the source, as the rows of an `OffsetMap` to it.
    differences: Any = ()
    set_sentences: bool = False  # whether the Doc's sentence starts are ours
    # Once the Doc is rebuilt: the offset and the length of each token that the source had.
    source_tokens: NDArray[Any] | None = None

    @property
    def to_source(self) -> OffsetMap:
        return OffsetMap(self.differences)

    def has_apostrophe(self, source_offset: int) -> bool:
        offsets = self.edits.apostrophes
        return bisect_left(offsets, source_offset) < bisect_right(offsets, source_offset)


def read_doc_edits(doc: Doc) -> DocEdits | None:
    """Return None for a Doc that is its own source. One that has lost its source is an error."""
    if stored := _read(doc):
        return stored
    data = doc.user_data.get(KEY)
    if data and (len(_differences(data)) or data.get("source_tokens") is not None):
        raise ValueError(
            "This Doc is only a part of a rebuilt one, as from `Span.as_doc`, so it cannot lead "
            "back to the source. Read the extension from the Span itself, or add "
            '"source_projector" to the end of the pipeline.'
        )
    if REBUILT in doc.spans or _has_marked_token(doc):
        raise ValueError(
            "This Doc was rebuilt, and has since lost the user data that leads back to its source: "
            "`Doc.from_json`, `Doc.from_docs` and `Span.as_doc` drop it, as does a DocBin without "
            "`store_user_data=True`. Keep the user data, read the extension before such a step, or "
            'add "source_projector" to the end of the pipeline.'
        )
    return None


def ensure_doc_edits(doc: Doc) -> DocEdits:
    """Return the Doc's edits, or else take its text for a new source."""
    return _read(doc) or DocEdits(Edits.blank(text_of(doc)))


def write_doc_edits(doc: Doc, stored: DocEdits) -> None:
    doc.user_data[KEY] = {**stored._asdict(), "edits": vars(stored.edits), "format": FORMAT}


def text_of(doc: Doc) -> str:
    """Return `doc.text` without making an object for each token, which takes far longer."""
    strings = doc.vocab.strings
    rows = doc.to_array([ORTH, SPACY]).tolist()
    return "".join([strings[orth] + " " if space else strings[orth] for orth, space in rows])


def _read(doc: Doc) -> DocEdits | None:
    if (data := doc.user_data.get(KEY)) is None:
        return None
    if data["format"] > FORMAT:
        raise ValueError(
            f"This Doc was restored by a newer spacy-truecase (format {data['format']}). "
            "Upgrade the package to read it."
        )
    fields = data["edits"]
    if data["format"] == 1:  # only a component that added marks noted where sentences open
        fields = {**fields, "punctuated": bool(fields["opens"].any())}
    if data["format"] < 3:
        fields = {"code": find_code(fields["source"]), **fields}
    tokens = data.get("source_tokens")
    stored = DocEdits(Edits(**fields), _differences(data), data["set_sentences"], tokens)
    # `Span.as_doc` can copy the edits to a Doc of only part of the text.
    length = doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0
    return stored if stored.to_source.start(length) == len(stored.edits.source) else None


def _differences(data: dict[str, Any]) -> Any:
    if data["format"] >= 3:
        return data["differences"]
    # Earlier formats list the offset of each character that was added.
    return [(at, at + 1, at - i, at - i) for i, at in enumerate(data["inserted"])]


def _has_marked_token(doc: Doc) -> bool:
    if doc not in _UNMARKED and not (doc.to_array(ENT_ID) == get_string_id(REBUILT)).any():
        _UNMARKED.add(doc)
    return doc not in _UNMARKED
