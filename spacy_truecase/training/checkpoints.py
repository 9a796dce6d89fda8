"""Stop a long `spacy train` run at any moment, and go on with the same command."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language

from ..formats.output import replace_when_complete
from ..pipeline.component import restorers

_STEPS_DONE = "spacy_truecase_steps_done"


def create_checkpoint_v1(
    path: Path | str | None, *, every: int = 500
) -> Callable[[Language, dict[str, Any]], None]:
    """Make a callback for `[training.before_update]` that saves the models and the step count.

    path (Path | str | None): The file to save to. With None, nothing is saved.
    every (int): The steps between two saves.
    RETURNS (Callable): The callback.

    >>> import spacy
    >>> create_checkpoint_v1("run.checkpoint", every=10)(spacy.blank("en"), {"step": 20})
    >>> srsly.read_msgpack("run.checkpoint")["steps"]
    20
    """
    if every < 1:
        raise ValueError(f"`every` must be at least 1; got {every}.")

    def save(nlp: Language, info: dict[str, Any]) -> None:
        if path is None or info["step"] % every:
            return
        models = {name: pipe.to_bytes() for name, pipe in restorers(nlp).items()}
        steps = nlp.meta.get(_STEPS_DONE, 0) + info["step"]
        with replace_when_complete(Path(path)) as file:
            file.write(srsly.msgpack_dumps({"steps": steps, "models": models}))

    return save


def create_resume_v1(path: Path | str | None) -> Callable[[Language], Language]:
    """Make a callback for `[initialize.before_init]` that goes on from a checkpoint.

    path (Path | str | None): The checkpoint. If there is none, the run starts from nothing.
    RETURNS (Callable): The callback.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> create_checkpoint_v1("run.checkpoint")(nlp, {"step": 500})
    >>> create_resume_v1("run.checkpoint")(nlp).config["training"]["max_steps"]  # of 20,000
    19500
    """

    def resume(nlp: Language) -> Language:
        if path is None or not Path(path).exists():
            return nlp
        try:
            saved = dict(srsly.read_msgpack(path))
            done, models = saved["steps"], {name: saved["models"][name] for name in restorers(nlp)}
        except (ValueError, KeyError, TypeError, OSError):
            raise ValueError(
                f"{path} is damaged, or is no checkpoint of this pipeline. Give another file as "
                "--paths.checkpoint, or delete it to start again."
            ) from None
        for name, pipe in restorers(nlp).items():
            configured = pipe.model.settings
            model = pipe.from_bytes(models[name]).model
            model.keeps_weights = True
            # Precision belongs to the machine, and a run may be resumed on another one.
            for key in {"bfloat16", "int8"} & configured.keys() & model.settings.keys():
                model.settings[key] = configured[key]
        _skip_steps(nlp, done, path)
        return nlp

    return resume


def _skip_steps(nlp: Language, done: int, path: Path | str) -> None:
    """Shorten the run by the steps done, since spaCy counts from zero at every start."""
    training, values = nlp.config["training"], nlp.config.interpolate()["training"]
    if values["max_steps"]:
        if done >= values["max_steps"]:
            raise ValueError(
                f"{path} has already been trained for {done} steps. Raise --training.max_steps "
                "to go on, or delete it to start again."
            )
        training["max_steps"] = values["max_steps"] - done
    if values["seed"] is not None:
        training["seed"] = values["seed"] + done  # or the same examples would come again
    schedule = training["optimizer"].get("learn_rate")
    if isinstance(schedule, dict) and "done" in schedule:
        schedule["done"] = done
    nlp.meta[_STEPS_DONE] = done
