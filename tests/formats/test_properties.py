"""Whatever a file holds, it is refused with nothing written, or only case and marks change."""

import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ..helpers import assert_only_edits, texts

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("script")]
TIMES = "00:00:01,000 --> 00:00:02,000"
TEMPLATES = {
    "txt": "{}\n{}",
    "srt": f"1\n{TIMES}\n{{}}\n\n2\n{TIMES}\n{{}}\n",
    "vtt": f"WEBVTT\n\n{TIMES}\n{{}}\n\n{TIMES}\n{{}}",
    "sbv": "0:00:01.000,0:00:02.000\n{}\n\n0:00:02.000,0:00:03.000\n{}\n",
    "ass": "[Events]\n" + "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{}\n" * 2,
    "ctm": "a 1 0.1 0.2 {}\na 1 0.4 0.2 {} 0.9\n",
    "xml": '<transcript><text start="0" dur="1">{}</text><text start="1">{}</text></transcript>',
    "kaldi": "utt1 {}\nutt2 {}\n",
    "csv": 'id,text\n1,"{}"\n2,{}\n',
    "tsv": "text\tid\n{}\t1\n{}\t2\n",
    "jsonl": '{{"text": {}}}\n{{"n": 1.50, "text": {}}}\n',
    "json": '{{"text": {0},\n "segments": [{{"start": 0, "text": {0}}}, '
    '{{"start": 1, "text": {1}}}]}}',
}


@pytest.mark.parametrize("kind", TEMPLATES)
@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(
    first=texts, second=texts, newline=st.sampled_from(["\n", "\r\n"]), damage=st.integers(0, 200)
)
def test_undoing_the_edits_gives_the_file_back(run, tmp_path, kind, first, second, newline, damage):
    values = [json.dumps(t, ensure_ascii=False) if "json" in kind else t for t in (first, second)]
    source = TEMPLATES[kind].replace("\n", newline).format(*values)
    if damage < 40:
        source = source[:damage] + source[damage + 1 :]
    (tmp_path / "out").unlink(missing_ok=True)
    status, _, errors = run(f"restore a --format {kind} -o out", {"a": source})
    if status:
        assert errors.startswith("spacy-truecase: a: ")
        assert [path.name for path in tmp_path.iterdir()] == ["a"]
        return
    restored = (tmp_path / "out").read_bytes().decode()
    # A cell that gains a comma gains quotes too.
    assert_only_edits(source, restored, marks=',.?"' if kind in ("csv", "tsv") else ",.?")
    if kind == "csv" and damage >= 40:
        before, after = (csv.reader(io.StringIO(text, newline="")) for text in (source, restored))
        assert list(map(len, before)) == list(map(len, after))
