import io

import pytest

from spacy_truecase.formats.text_files import EncodingError, TextFile


def text_file(data, encoding=None):
    return TextFile(io.BufferedReader(io.BytesIO(data)), encoding)


def test_every_kind_of_line_end_stays():
    data = "é\r\n\rb\n\nc".encode()
    assert list(text_file(data).lines()) == ["é\r\n", "\r", "b\n", "\n", "c"]
    assert list(text_file(data).chunks(1)) == list(data.decode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_wins(encoding):
    assert list(text_file("café".encode(encoding), "cp1252").lines()) == ["café"]


@pytest.mark.parametrize("before", [0, 3, 5000])
def test_an_error_names_its_line(before):
    with pytest.raises(EncodingError, match=f"line {before + 1} is not valid utf-8"):
        list(text_file(b"a line\n" * before + b"caf\xe9 noir\n").lines())
