import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from spacy_truecase import restore
from spacy_truecase.ray import RestoreBatch

from ..helpers import ROOT

COLUMNS = {"id": [1, 2, 3], "text": ["we flew to paris", None, ""]}
RESTORED = ["We flew to Paris.", None, ""]


def test_each_kind_of_batch(script):
    in_place, beside = RestoreBatch(), RestoreBatch(output_column="new")
    arrays = {name: np.array(values) for name, values in COLUMNS.items()}
    assert in_place(arrays)["text"].tolist() == RESTORED
    assert in_place(pa.table(COLUMNS)).to_pydict() == {**COLUMNS, "text": RESTORED}
    assert beside(pa.table(COLUMNS)).to_pydict() == {**COLUMNS, "new": RESTORED}
    frame = beside(pd.DataFrame(COLUMNS).convert_dtypes())
    assert pa.Table.from_pandas(frame).to_pydict() == {**COLUMNS, "new": RESTORED}


@pytest.mark.parametrize(("column", "message"), [("body", r"one of \['id'"), ("id", "no text")])
def test_a_wrong_column(script, column, message):
    with pytest.raises(ValueError, match=message):
        RestoreBatch(column)(pa.table(COLUMNS))


@pytest.mark.slow
def test_the_documented_jobs_on_two_workers(tmp_path):
    rows = [{"id": i, "text": f"we flew to paris {i} times" if i % 9 else None} for i in range(300)]
    for folder in ("transcripts", "chats"):
        (tmp_path / folder).mkdir()
    for i in range(4):
        pq.write_table(pa.Table.from_pylist(rows[i::4]), tmp_path / f"transcripts/{i}.parquet")
        (tmp_path / f"chats/{i}.jsonl").write_text("\n".join(map(json.dumps, rows[i::4])))
    page = (ROOT / "docs/ray.md").read_text(encoding="utf8")
    jobs = "".join(block.partition("```")[0] for block in page.split("```python\n")[1:])
    # Four logical cores leave room to read and write beside the two workers.
    start = "import ray; ray.init('local', num_cpus=4, include_dashboard=False)\n"
    environment = {
        **os.environ,
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    command = [sys.executable, "-c", start + jobs]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=300)

    expected = [{**row, "text": row["text"] and restore(row["text"])} for row in rows]
    from_parquet = pq.read_table(tmp_path / "restored-transcripts").to_pylist()
    files = (tmp_path / "restored-chats").iterdir()
    from_json = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    for found in (from_parquet, from_json):
        assert sorted(found, key=lambda row: row["id"]) == expected


@pytest.mark.parametrize("dtype", ["string", "object"])
def test_a_block_of_nulls_keeps_its_type(script, dtype):
    frame = pd.DataFrame({"text": pd.Series([None, None], dtype=dtype)})
    table = pa.table({"text": pa.array([None, None], pa.large_string())})
    assert RestoreBatch()(frame).dtypes.equals(frame.dtypes)
    assert RestoreBatch()(table).schema == table.schema
