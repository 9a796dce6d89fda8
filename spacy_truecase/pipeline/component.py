"""The trainable component behind `truecaser` and `punct_restorer`."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Self

from spacy import util
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Optimizer, set_dropout_rate

from ..data.degrade import BARE, LOWERCASE
from ..data.examples import clean_text, for_scoring, for_training, get_gold, language_scheme
from ..decoding.decoder import Decoder
from ..models.contract import RestorerModel, TrainableModel, TrainingText
from ..models.loss import get_gold_labels, learn
from ..models.pretrained import build_pretrained_v1, bundled_names, choose_model, warn_of_language
from ..models.storage import model_from_bytes, model_to_bytes
from ..options import Options
from .doc_edits import DocEdits, ensure_doc_edits, write_doc_edits
from .extensions import register_extensions
from .rebuild import check_unannotated, has_sentences, rebuild, set_sentences

_ENCODER = "encoder"  # the folder of an adapter's, beside the model's file


class RestorerPipe(TrainablePipe):
    """A component that restores case, marks or both, as extensions on a Doc or as a new Doc."""

    model: RestorerModel

    def __init__(
        self,
        nlp: Language,
        model: object,
        name: str,
        *,
        options: Options,
        rebuild: bool,
        retokenize: bool,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        for setting, value in (("rebuild", rebuild), ("retokenize", retokenize)):
            if not isinstance(value, bool):
                raise ValueError(f"`{setting}` must be true or false; got {value!r}.")
        # A saved pipeline holds its own model, whatever has become of the path in its config.
        is_saved = name in nlp._meta.get("components", ())
        if isinstance(model, str) and is_saved and model not in bundled_names():
            model = build_pretrained_v1(None)
        elif isinstance(model, str) and is_pipeline(model):
            model = _take_model(model, marks=options.punct)
        model = choose_model(model, nlp.lang, marks=options.punct or bool(options.rewrite))
        if not isinstance(model, RestorerModel):
            raise ValueError(
                f"The `model` of '{name}' does not predict case and marks. Use an architecture such"
                ' as {"@architectures": "spacy-truecase.Pretrained.v1", "name": "en"}.'
            )
        if options.punct and not model.restores_marks:
            raise ValueError(
                f"The `model` of '{name}' restores case and no marks. Give it to a \"truecaser\", "
                "or leave `model` unset here."
            )
        self.nlp = nlp  # its tokenizer may be replaced after this
        self.vocab = nlp.vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {}
        self.rebuild = rebuild
        self.retokenize = retokenize
        self.scorer = scorer
        self.options = options
        self.decoder = Decoder(options)
        register_extensions()
        warn_of_language(model, nlp.lang, repr(name))

    @property
    def labels(self) -> tuple[str, ...]:
        """Return the marks that the component may add."""
        # Never an error: spaCy asks before it has loaded the weights, which may have more marks.
        usual, options = self.model.scheme.usual, self.options
        asked = usual if options.marks is None else dict.fromkeys(options.marks.replace(" ", ""))
        return tuple(asked) if options.punct else ()

    def __call__(self, doc: Doc) -> Doc:
        # `Language.__call__` runs the error handler.
        return self._process([doc])[0]

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in util.minibatch(stream, size=batch_size):
            try:
                done = self._process(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from done

    def _process(self, docs: list[Doc]) -> list[Doc]:
        if self.rebuild:
            for doc in docs:
                check_unannotated(doc, self.name)
        self.set_annotations(docs, self.predict(docs))
        if not self.rebuild:
            return docs
        tokenizer = self.nlp.tokenizer if self.retokenize else None
        return [rebuild(doc, ensure_doc_edits(doc), tokenizer) for doc in docs]

    def predict(self, docs: Iterable[Doc]) -> list[DocEdits]:
        """Return what `set_annotations` writes. The Docs are left as they are."""
        register_extensions()  # an unpickled component has not been through `__init__`
        stored = [ensure_doc_edits(doc) for doc in docs]
        edits = self.decoder(self.model, [old.edits for old in stored])
        return [old._replace(edits=new) for old, new in zip(stored, edits, strict=True)]

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[DocEdits]) -> None:
        for doc, stored in zip(docs, scores, strict=True):
            if self.options.punct and not has_sentences(doc):
                stored = stored._replace(set_sentences=True)
                set_sentences(doc, stored)
            write_doc_edits(doc, stored)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        texts: Callable[[], Iterable[str]] | None = None,
        embeddings: str | None = None,
        abbreviations: Sequence[str] = (),
    ) -> None:
        """Build a new model's tables and weights. Bundled weights are left as they are.

        texts: the clean documents to count words in; by default, those of the examples.
        embeddings: an uncased BERT to take subword embeddings from, as a folder or a Hub name.
        abbreviations: words that take a dot, beyond those that spaCy knows for the language.
        """
        if self.model.keeps_weights:
            return
        # The first few: spaCy's check would make every example of a large corpus.
        validate_get_examples(lambda: list(islice(get_examples(), 10)), "RestorerPipe.initialize")
        nlp = nlp or self.nlp
        text = TrainingText(
            texts=texts() if texts else map(clean_text, get_examples()),
            lang=nlp.lang or "",
            scheme=language_scheme(nlp, abbreviations),
            embeddings=embeddings,
        )
        self.model.fit(text)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from our reader's examples, or from any whose reference is clean text."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "RestorerPipe.update")
        if not isinstance(model := self.model, TrainableModel):
            return losses
        rng, case = random.Random(random.getrandbits(64)), self.decoder.case
        passages = [p for eg in examples for p in for_training(eg, model.scheme, case, rng)]
        if not passages:
            return losses
        set_dropout_rate(model, drop)
        scores, backprop = model.begin_update(passages)
        loss = learn(model, scores, backprop, get_gold_labels(model, passages, scores.letters))
        if not scores.letters:  # a model of words spells mixed case from a table
            for form in {f: None for p in passages if p.original for f in p.original.forms}:
                model.spellings.learn(form, case)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score examples. One of clean text has shown its answer, so is degraded and run again."""
        if self.scorer is None:
            return {}
        examples, scheme = list(examples), self.decoder.scheme(self.model)
        damage = BARE if self.options.punct else LOWERCASE
        redone = [
            for_scoring(eg, damage, scheme, self.decoder.case)
            for eg in examples
            if get_gold(eg) is None
        ]
        for batch in util.minibatch([eg.predicted for eg in redone], size=self.nlp.batch_size):
            self.set_annotations(batch, self.predict(batch))
        return self.scorer(
            [eg for eg in examples if get_gold(eg) is not None] + redone,
            scheme=scheme,
            case=self.options.case,
            punct=self.options.punct,
        )

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Return the model's file.

        Settings live in the pipeline's config, and the vocab is not used. Only `to_disk` saves an
        adapter's encoder.
        """
        return b"" if "model" in exclude else model_to_bytes(self.model)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if "model" not in exclude:
            self._load(bytes_data, f"The saved model of '{self.name}'")
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        if "model" not in exclude:
            (Path(path) / "model").write_bytes(self.to_bytes())
            self.model.save_encoder(Path(path) / _ENCODER)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if "model" not in exclude:
            file = Path(path) / "model"
            if not file.is_file():
                raise OSError(f"{file} is missing. Copy or save the whole pipeline again.")
            self._load(file.read_bytes(), str(file))
            if (folder := Path(path) / _ENCODER).is_dir():
                self.model.encoder_folder = str(folder.resolve())
                self.model.load_encoder()  # the folder may not last
        return self

    def _load(self, data: bytes, origin: str) -> None:
        model = model_from_bytes(data, origin=origin)
        model.keeps_weights = self.model.keeps_weights
        model.encoder_folder = self.model.encoder_folder
        self.model = model


def restorers(nlp: Language) -> dict[str, RestorerPipe]:
    """Return our components by name. Frozen ones are disabled in training, so those count too."""
    return {name: pipe for name, pipe in nlp.components if isinstance(pipe, RestorerPipe)}


def is_pipeline(name: str) -> bool:
    return Path(name, "config.cfg").is_file() or util.is_package(name)


def _take_model(pipeline: str, *, marks: bool) -> RestorerModel:
    """Return the model of a saved pipeline's component for the same task, or else of any."""
    if not (pipes := restorers(util.load_model(pipeline)).values()):
        raise ValueError(
            f"{pipeline} has neither a truecaser nor a punct_restorer to take a model from."
        )
    model = max(pipes, key=lambda pipe: pipe.options.punct == marks).model
    model.keeps_weights = True
    return model
