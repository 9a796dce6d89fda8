import io

import pytest

from spacy_truecase.formats.text_files import EncodingError, TextFile


def text_file(data, encoding=None):
    return TextFile(io.BufferedReader(io.BytesIO(data)), encoding)


def test_every_kind_of_line_end_stays():
    data = "é\r\n\rb\n\nc".encode()
    assert list(text_file(data).lines()) == ["é\r\n", "\r", "b\n", "\n", "c"]
    assert "".join(text_file(data).chunks()) == data.decode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_wins(encoding):
    assert list(text_file("café".encode(encoding), "cp1252").lines()) == ["café"]


@pytest.mark.parametrize("before", [0, 3, 5000])
def test_an_error_names_its_line(before):
    with pytest.raises(EncodingError, match=f"line {before + 1} is not valid utf-8"):
        list(text_file(b"a line\n" * before + b"caf\xe9 noir\n").lines())


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(1)


def test_the_head_does_not_depend_on_how_the_bytes_arrive():
    data = b"1\r\n00:00:01,000 --> 00:00:02,000\r\nhi\r\n"
    assert TextFile(Trickle(data)).head(9) == data.decode()


@pytest.mark.parametrize("size", [0, 2000])
def test_a_file_that_is_too_large_to_hold_is_refused(monkeypatch, size):
    monkeypatch.setattr("spacy_truecase.formats.text_files.MAX_WHOLE", 1000)
    file = Trickle(b"a\n" * 1000)
    source = TextFile(file, size=size)
    with pytest.raises(ValueError, match="over the limit"):
        list(source.hold_whole() or source.lines())
    assert file.tell() == (0 if size else 1001)
