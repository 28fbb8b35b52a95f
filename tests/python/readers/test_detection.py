import io

import pytest
from readers.reader_support import read_bytes, refusal, resavings

from bankdedup import readers
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text, open_text
from bankdedup.records import Hints

STARTS = [
    ("bai2", "01,HUDSON,ACME,260504,0800,1,80,,2/\n02,ACME,HUDSON,1,260503,,USD,2/\n"),
    ("camt", '<?xml version="1.0"?>\n<!-- daily -->\n<c:Document xmlns:c="urn:x"><c:BkToCstmrStmt>'),
    ("mt940", "{1:F01HUDSUS33XXXX}{4:\n:20:MAY\n:25:4417\n"),
    ("ofx", "\n\nOFXHEADER:100\nDATA:OFXSGML\n\n<OFX>"),
    ("ofx", '<?xml version="1.0"?><?OFX VERSION="211"?><OFX>'),
    ("frollo", "Transaction ID;amount;posted_date;account_name;credit_debit\n"),
    ("statement", '[{"period_start": "2026-05-01", "transactions": []}]'),
    ("statement", '{"transactions": [{"date": "2026-05-04", "description": "Café", "amount": "4.50"}]}'),
    ("csv", "01,2026-05-04,Café,450000,12,\n03,2026-05-05,Rent,900000,13,\n"),
    ("csv", "[Checking]\nDate,Text,Amount\n2026-05-04,paid by <OFX> :25: camt.053,4.50\n"),
]


@pytest.mark.parametrize(("name", "text"), STARTS)
def test_a_format_is_recognised_by_its_content_however_it_was_saved(name, text):
    for way, data in resavings(text).items():
        assert readers.read(io.BytesIO(data), Hints())[0] == name, way


def test_an_empty_file_is_refused():
    assert refusal(b"\xef\xbb\xbf \r\n").cause == "the file is empty"


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr("bankdedup.limits.MAX_FILE_BYTES", 5)
    assert "larger than" in refusal("Date,Amount\n").cause


def test_json_that_any_provider_could_have_sent_needs_its_source_named():
    assert "--source" in refusal('{"transactions": []}').remedy
    assert read_bytes('{"transactions": []}', source="enable_banking").format == "enable_banking"
    assert read_bytes('{"transactions": []}', account="4417").format == "enable_banking"


STATEMENT = '{"account_type": "savings", "transactions": [{"date": "2026-05-04", "amount": 4}],\n"account_number": 7}'


@pytest.mark.parametrize(
    "wrapping",
    ["```json\n@\n```", "Here it is:\n\n```\n@\n```\nAsk [me] again!", "Here it is: @", "HTTP/2 200\r\n\r\n@\nDone."],
)
def test_words_or_a_code_fence_around_json_change_nothing(wrapping):
    assert read_bytes(wrapping.replace("@", STATEMENT)) == read_bytes(STATEMENT)


@pytest.mark.parametrize("text", [f"```json\n{STATEMENT}\n```\n" * 2, f"```json\n{STATEMENT[:-21]}"])
def test_wrapped_json_is_never_read_in_part(text):
    assert "JSON" in refusal(text).cause


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("CODA", "0000004052672505        00123456  ACME".ljust(127) + "2\n" + "10001".ljust(128)),
        ("Norma 43", "11210004180200051332260501260531200000000120000" + "9783ACME".ljust(33)),
        ("CFONB", "0130004    00123EUR2 00010045678  010526" + " " * 50 + "0000000012000{"),
        ("RAR", b"Rar!\x1a\x07\x01\x00"),
    ],
    ids=lambda value: value[:8],
)
def test_a_known_format_that_is_not_read_is_named(name, content):
    assert name in refusal(content).cause


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("padding", [0, 65_532, 65_533, 200_000])
def test_text_is_decoded_wherever_its_first_accent_lies(encoding, padding):
    text = "x" * padding + "Café € Müller\r\n"
    file = io.BytesIO(text.encode(encoding))
    assert open_text(file).read() == text
    assert not file.closed


def test_white_space_and_control_characters_become_one_space():
    assert clean_text(" a\t\x00b\u00a0 c ") == "a b c"
    assert clean_text(" \n") is None


def test_placeholders_are_not_references():
    placeholders = [None, " ", "NONREF", "notprovided", "N/A", "0", "0000000000000000", "--"]
    assert {clean_reference(text) for text in placeholders} == {None}
    assert clean_reference(" 00120 ") == "00120"
