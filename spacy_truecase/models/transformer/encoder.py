"""The transformer model's spacy-transformers layer gives a vector for each token of a Doc."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from typing import Any

import srsly
from spacy.tokens import Doc, Span
from thinc.api import Model, reduce_mean

from ..optional import require


def new_encoder(name: str) -> Model:
    library = require("spacy_transformers", extra="transformers")
    encoder = library.architectures.transformer_tok2vec_v3(
        name, None, tokenizer_config={}, transformer_config={}, pooling=reduce_mean()
    )
    node = find_transformer(encoder)
    node.attrs["get_spans"] = partial(_get_spans, node)
    return encoder


def find_transformer(model: Model) -> Any:
    return next(node for node in model.walk() if node.name == "transformer")


def load_encoder(encoder: Model) -> None:
    """Do the work of `encoder.initialize()`, which would also accept weights in a pickle."""
    from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
    from transformers import AutoModel

    node = find_transformer(encoder)
    if node.attrs["has_transformer"]:
        return
    name = node.attrs["name"]
    loader = SimpleNamespace(
        from_pretrained=partial(AutoModel.from_pretrained, use_safetensors=True)
    )
    try:
        objects = huggingface_from_pretrained(name, {}, {}, model_cls=loader)
    except (OSError, ValueError) as error:
        raise OSError(
            f"Cannot load the encoder {name!r}. Name a folder, or a model on the Hugging Face Hub "
            f"while online, that has a tokenizer and weights in safetensors. ({error})"
        ) from None
    node.attrs["set_transformer"](node, objects)


@contextmanager
def training(
    model: Model, *, dropout: float, train_embeddings: bool, bfloat16: bool
) -> Iterator[None]:
    """Set up the torch module for one forward pass."""
    torch, module = require("torch"), find_transformer(model).transformer
    module.get_input_embeddings().requires_grad_(train_embeddings)
    for layer in module.modules():
        if isinstance(layer, torch.nn.Dropout):
            layer.p = dropout
    # Each of thinc's updates makes a weight a view of its last tensor, and the chain of them grows
    # for the whole run. A copy cuts it.
    for weight in module.parameters():
        if weight.grad is not None:
            weight.data = weight.data.clone()

    def widen(module: Any, inputs: Any, output: Any) -> Any:
        """NumPy has no bfloat16, and only these states are used."""
        return type(output)(last_hidden_state=output.last_hidden_state.float())

    precision = torch.autocast(module.device.type, torch.bfloat16, bfloat16)
    with module.register_forward_hook(widen), precision:
        yield


def refuse_pickles(record: dict[str, Any]) -> None:
    """spacy-transformers saves safetensors, but would load a zip of pickles in their place."""
    for shims in record["shims"]:
        for data in shims:
            if (srsly.msgpack_loads(data)["state"] or b"").startswith(b"PK"):
                raise ValueError(
                    "it holds a pickle, which could run code. Save it again with "
                    "spacy-transformers 2 or later."
                )


def _get_spans(node: Any, docs: list[Doc]) -> list[list[Span]]:
    """Keep a Doc whole if it fits. Pieces beyond the limit would be dropped silently."""
    positions = getattr(node.transformer.config, "max_position_embeddings", 512)
    limit = min(node.tokenizer.model_max_length, positions - 2)  # RoBERTa keeps two for padding

    def fit(span: Span) -> list[Span]:
        if len(span) == 1 or len(node.tokenizer(span.text, verbose=False).input_ids) <= limit:
            return [span]
        part = len(span) * 3 // 5  # so they overlap
        return fit(span[:part]) + fit(span[-part:] if len(span) > 3 else span[part:])

    return [fit(doc[:]) for doc in docs]
