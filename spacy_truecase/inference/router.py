"""Choose the models for each text, and apply them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..options import Options
from ..rules.lang.detection import detect_language
from ..text.chunks import Chunk, Context
from ..text.edits import Edits
from ..text.languages import AUTO
from .loading import Component, load_components


class Router:
    """Some options, with the models that they stand for in each language and style."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._components: dict[tuple[str | None, str | None], list[Component]] = {}
        self.components()  # so that a wrong model fails now

    def components(self, lang: str | None = None, style: str | None = None) -> list[Component]:
        """Return the models for a text whose own language and style are these, if it has any."""
        options = self.options
        key = self.language(lang), style or options.style
        if key not in self._components:
            self._components[key] = load_components(replace(options, lang=key[0], style=key[1]))
        return self._components[key]

    def edit(self, chunks: Sequence[Chunk]) -> list[Edits]:
        """Return the edits of each chunk's whole text, context included."""
        edits = [Edits.blank(chunk.text) for chunk in chunks]
        groups: dict[tuple[str | None, str | None], dict[int, Context]] = defaultdict(dict)
        for i, (text, start, end, context) in enumerate(chunks):
            lang = self.language(context.lang)
            if not lang and self.options.lang == AUTO:
                lang = detect_language(text)
            groups[lang, context.style][i] = context._replace(
                lang=lang, cuts=(start, end), checks_language=True
            )
        for key, contexts in groups.items():
            found = [edits[i] for i in contexts]
            for model, decoder in self.components(*key):
                found = decoder(model, found, list(contexts.values()))
            for i, new in zip(contexts, found, strict=True):
                edits[i] = new
        return edits

    def load_encoders(self) -> None:
        for model, _ in self.components():
            model.load_encoder()

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave another process to load its own models."""
        return Router, (self.options,)

    def language(self, stated: str | None) -> str | None:
        """Return the language of a text that states this one. The user's own choice wins."""
        return stated if self.options.lang in (None, AUTO) else self.options.lang
