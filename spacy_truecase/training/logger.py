"""A logger that saves the result, which `spacy train` throws away unless it has `--output`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from spacy.language import Language
from spacy.training.loggers import console_logger

LogStep = Callable[[dict[str, Any] | None], None]


def create_saving_logger_v1(path: Path | str) -> Callable[..., tuple[LogStep, Callable[[], None]]]:
    """Make a logger that prints spaCy's table, and saves the result of a run with no `--output`.

    It is a logger because no other hook of the training loop learns whether there is an output.

    path (Path | str): The folder for `model-best` and `model-last`.
    RETURNS (Callable): The logger.

    >>> import io, spacy
    >>> log, finish = create_saving_logger_v1("run")(spacy.blank("en"), io.StringIO())
    >>> log({"epoch": 0, "step": 0, "score": 0.5, "other_scores": {}, "losses": {}})
    >>> finish()
    >>> sorted(path.name for path in Path("run").iterdir())
    ['model-best', 'model-last']
    """

    def setup(
        nlp: Language, stdout: IO[str] = sys.stdout, stderr: IO[str] = sys.stderr
    ) -> tuple[LogStep, Callable[[], None]]:
        print_step, finish_table = console_logger()(nlp, stdout, stderr)
        scores: list[float] = []  # of the evaluations that spaCy did not save

        def log_step(info: dict[str, Any] | None) -> None:
            print_step(info)
            if info is None or "output_path" in info:
                return
            if not scores:
                stdout.write(f"No --output was given, so the pipeline is saved in {path}\n")
                Path(path).mkdir(parents=True, exist_ok=True)
            scores.append(info["score"])
            if scores[-1] == max(scores):
                nlp.to_disk(Path(path) / "model-best")

        def finish() -> None:
            finish_table()
            if scores:
                nlp.to_disk(Path(path) / "model-last")

        return log_step, finish

    return setup
