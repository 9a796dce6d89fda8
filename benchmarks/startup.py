"""Measure the command's time and memory beside another checkout's, in one run.

    python -m benchmarks.startup OTHER_CHECKOUT TEXT [--model NAME] [--python PYTHON]

TEXT is a file of English. Use a Python with no torch, which thinc would import. It needs Unix.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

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
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, flags) in jobs.items():
            (old, old_peak), (new, peak) = (
                measure(
                    args.python, own, Path(folder, str(i)), text, ["--model", args.model, *flags]
                )
                for i, own in enumerate(checkouts)
            )
            print(
                f"{name}: {new:.2f} s, {new / old:.2f} of the other's {old:.2f}; "
                f"{peak:.0f} MB, and the other's {old_peak:.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
