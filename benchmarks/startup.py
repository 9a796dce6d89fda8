"""Measure the command's time and memory beside another checkout's, in one run.

    python -m benchmarks.startup OTHER_CHECKOUT TEXT [--model NAME] [--python PYTHON] [--runs N]

TEXT is a file of English. Use a Python with no torch, which thinc would import. It needs Unix.
Each figure is the least of its runs. The work is a job's time less that of one line.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

_COMMAND = "from spacy_truecase.cli import main; raise SystemExit(main())"


def measure(
    python: str, checkout: Path, cache: Path, text: str, flags: list[str]
) -> tuple[float, float]:
    """Return the CPU-seconds and the peak megabytes of one run."""
    environment = os.environ | {"PYTHONPATH": str(checkout), "SPACY_TRUECASE_CACHE": str(cache)}
    (source := cache.with_suffix(".txt")).write_text(text, "utf8")
    command = [python, "-P", "-c", _COMMAND, "restore", str(source), "--threads", "1", *flags]
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"The command of {checkout} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (
        1e-6 if sys.platform == "darwin" else 1024e-6
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", default="en_trf")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    words = re.findall(r"[a-z']+", args.text.read_text("utf8").lower())[:5600]
    rows = [" ".join(words[i : i + 7]) + "\n" for i in range(0, len(words), 7)]
    jobs = {
        "the first run": (rows[0], []),
        "one line": (rows[0], []),
        "800 rows of seven words": ("".join(rows), ["--lines"]),
        "the same with 20 values": ("".join(rows[:20] * 40), ["--lines"]),
        "long text": (" ".join(words), []),
    }
    checkouts = args.other.resolve(), Path(__file__).parent.parent
    start = None
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, flags) in jobs.items():
            runs = np.zeros((args.runs, len(checkouts), 2))
            for run, i in np.ndindex(runs.shape[:2]):  # in turns, since a machine's pace drifts
                cache = Path(folder, str(i))
                if name == "the first run":
                    shutil.rmtree(cache, ignore_errors=True)
                options = ["--model", args.model, *flags]
                runs[run, i] = measure(args.python, checkouts[i], cache, text, options)
            (old, new), (old_peak, peak) = runs.min(axis=0).T
            work = f" ({(new - start[1]) / (old - start[0]):.2f} of its work)" if start else ""
            start = (old, new) if name == "one line" else start
            print(
                f"{name}: {new:.2f} s, {new / old:.2f} of the other's {old:.2f}{work}; "
                f"{peak:.0f} MB, and the other's {old_peak:.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
