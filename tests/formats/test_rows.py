"""Tables and JSON Lines."""

import json

import pytest

from spacy_truecase.formats.values import is_data

pytestmark = pytest.mark.usefixtures("script")


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("id,type,message\n1,text,hi john\n2,image,see this\n", ["id", "type", "message"]),
        ("who;type\nanna;image\nbo;Text\n", ["who", "type"]),
        ("Chat export,,\n\nwho,type,said\nanna,text,\n", ["who", "type", "said"]),
        (",type,said\n0,text,hi\n", ["", "type", "said"]),
        ("id,type\n\n1,text\n", ["id", "type"]),
        ("type\ntext\nimage\n", ["type"]),
        ('id,said\n1,"see the\ntext\nbelow"\n', ["id", "said"]),
    ],
)
def test_a_row_of_data_is_no_header(run, table, columns):
    status, output, errors = run("restore a.csv", {"a.csv": table})
    assert (status, output) == (1, "")
    assert f"no column 'text'. Set --field to a name in the header: {columns}" in errors


@pytest.mark.parametrize(
    "title",
    ["Chat export\n", "Export,\n", "Report, May 2024\n", "Made:,today\n", "Rows,2\n", "a,b\n\n"],
)
def test_a_title_is_no_header(run, title):
    assert run("restore a.csv", {"a.csv": title + "id,text\n1,i do\n"})[1].endswith("1,I do.\n")


def test_a_space_after_the_delimiter(run):
    table = 'id, text, note\n1, "yes, i do", "a, b"\n2,  thank you, c\n'
    expected = 'id, text, note\n1, "Yes, I do.", "a, b"\n2,  Thank you., c\n'
    assert run("restore a.csv", {"a.csv": table})[1] == expected


DATA = """12345|-1.5e3|2024-03-01|2024-03-01t10:00:00z|3 mar 2024|10:30 pm|$1,200.50|45%|=sum(a1:a3)
|=a1 + b2|@sum(a1)|#div/0!|n/a|TRUE|null|ab-1234|a@b.org|https://a.org/b|{"a": "b c"}|+44 20 7946"""


@pytest.mark.parametrize("value", DATA.replace("\n", "").split("|"))
def test_data_stays_as_it_is(run, value):
    line = json.dumps({"text": value})
    assert run("restore a.jsonl", {"a.jsonl": line})[1] == line


@pytest.mark.parametrize(
    "value", ["yes", "true story", "12 people came", "market 5", "= great", "[music] hi"]
)
def test_prose_is_no_data(value):
    assert not is_data(value)


def test_fields_repeat_and_have_their_own_styles(run):
    table = "note,name,zip\nTHANK YOU,ANN MCKAY,sw1a 1aa\n"
    flags = "--field note --style name=name --style zip=name"
    expected = "note,name,zip\nThank you.,Ann McKay,SW1A 1AA\n"
    assert run(f"restore a.csv {flags}", {"a.csv": table})[1] == expected
    assert run("restore --style name", stdin="ANN MCKAY\nBo lee\n")[1] == "Ann McKay\nBo lee\n"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            '{"a": {"c": 1, "b": "i do"}, "z": "i do"}',
            '{"a": {"c": 1, "b": "I do."}, "z": "I do."}',
        ),
        (
            '{"z": "", "a": {"b": "i do"}, "a.b": "i do"}',
            '{"z": "", "a": {"b": "i do"}, "a.b": "I do."}',
        ),
        ('{"a": null, "z": null}', '{"a": null, "z": null}'),
    ],
)
def test_nested_fields(run, line, expected):
    assert run("restore --field z --field a.b", stdin=line)[1] == expected


def test_a_missing_nested_field(run):
    assert "Set --field to one of ['a.c']" in run("restore --field a.b", stdin='{"a": {"c": 1}}')[2]


@pytest.mark.parametrize(
    ("flag", "expected"),
    [("--continuous", "We flew to|Paris."), ("--group-by call", "We flew to|Paris.")],
)
def test_rows_as_a_running_text(run, flag, expected):
    rows = "".join(json.dumps({"call": 1, "text": text}) + "\n" for text in ("we flew to", "paris"))
    lines = run(f"restore {flag}", stdin=rows)[1].splitlines()
    assert "|".join(json.loads(line)["text"] for line in lines) == expected


def test_groups_share_no_context(run):
    table = "call,text\n1,we flew to\n1,paris\n2,and rome\n"
    assert run("restore a.csv --group-by call", {"a.csv": table})[1].endswith(
        "Paris.\n2,And Rome.\n"
    )
    assert run("restore a.csv --continuous")[1].endswith("Paris\n2,and Rome.\n")


OTHER_JSON = {
    "d/labels.json": '["good", "bad"]',
    "d/rows.json": '[{"id": 1, "text": "we flew to"}, {"id": 2, "text": "paris"}]',
    "d/spans.json": '[{"text": "paris", "start": 3, "end": 8}]',
    "d/one.json": '{"text": "paris"}\n',
    "d/layout.xml": "<a>paris</a>",
}


def test_json_that_is_no_transcript_is_passed_over_in_a_folder(run, tmp_path):
    assert run("restore d -o d", OTHER_JSON)[0] == 0
    assert {name: (tmp_path / name).read_text() for name in OTHER_JSON} == OTHER_JSON


def test_named_alone_a_list_of_objects_is_rows(run):
    rows = json.loads(run("restore d/rows.json", OTHER_JSON)[1])
    assert [row["text"] for row in rows] == ["We flew to.", "Paris."]
    assert "--continuous for the first, or --lines" in run("restore d/labels.json")[2]
    assert run("restore d/labels.json --lines")[1] == '["Good.", "Bad."]'
    assert run("restore d/labels.json --continuous")[1] == '["Good", "bad."]'


def test_quotes_in_a_tsv_may_be_text(run):
    table = 'id\ttext\n1\t"thank you\n2\ti do"\n'
    status, _, errors = run("restore a.tsv -o out", {"a.tsv": table})
    assert (status, "quoting is ambiguous" in errors) == (1, True)
    assert run("restore a.tsv --quoting none")[1] == 'id\ttext\n1\t"Thank you.\n2\tI do".\n'
