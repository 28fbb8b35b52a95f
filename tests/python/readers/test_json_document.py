from decimal import Decimal

import pytest
from readers.provider_samples import dump, finicity, finicity_row, plaid_get, plaid_row
from readers.reader_support import read_bytes, refusal

from bankdedup import limits
from bankdedup.readers import json_document


def with_amount(source):
    return dump(plaid_get(plaid_row(amount="@"))).replace('"@"', source)


@pytest.mark.parametrize(
    ("source", "amount"),
    [("123456789012345.67", "123456789012345.67"), ("1E2", "100"), ('"4.10"', "4.1"), ("0.30000000000000004", "0.3")],
)
def test_amounts_are_exact_decimals(source, amount):
    assert read_bytes(with_amount(source)).rows[0].amount == Decimal(amount)


@pytest.mark.parametrize(
    "source", ['"NaN"', '"Infinity"', "1e15", "1e999999999", "1e-999999999", "0.123456789", "null"]
)
def test_an_impossible_amount_is_refused(source):
    assert "in transaction 1" in refusal(with_amount(source)).cause


@pytest.mark.parametrize("row_count", [3, 15_000], ids=["short", "long"])
@pytest.mark.parametrize("fault", [{"date": "2026-02-30"}, {"date": "0001-01-01"}, {"pending": "maybe"}])
def test_a_refusal_names_the_rows_line_and_position(row_count, fault):
    text = dump(plaid_get(*[plaid_row()] * row_count, plaid_row(transaction_id="faulty", **fault)))
    error = refusal(text)
    assert f"in transaction {row_count + 1}" in error.cause
    assert '"faulty"' in text.splitlines()[error.line]  # The line after the row's opening brace.


def test_a_long_response_keeps_every_row_in_order():
    text = dump(finicity(*(finicity_row(id=number) for number in range(1, 15_001))))
    assert len(text) > limits.MAX_JSON_ROW_BYTES
    assert [int(row.external_id) for row in read_bytes(text).rows] == list(range(1, 15_001))


def test_a_cut_off_response_is_refused_at_its_last_line():
    error = refusal("\n".join(dump(plaid_get(plaid_row())).splitlines()[:20]))
    assert (error.cause, error.line) == ("the JSON is cut off", 20)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (dump(plaid_get()) * 2, "a file of its own"),
        (dump([plaid_get(plaid_row())]), "a list of plaid responses"),
        ('{"found": 1, "displaying": 1, "transactions": [], "transactions": []}', "a key is given twice"),
        (dump(finicity(found=3, transactions=None)), "no list named transactions"),
        (dump(finicity(finicity_row(postedDate=1777896000000))), "Unix seconds"),
        (with_amount("NaN"), "line 19: the JSON has the value NaN"),
        ('{"a": ' + "[" * 100_000, "nested too deeply"),
        (dump(dict.fromkeys(range(limits.MAX_JSON_KEYS + 1))), "more than 1,000 keys"),
        (dump(plaid_get(plaid_row(name="x" * (limits.MAX_FIELD_LENGTH + 1)))), "a field is longer"),
        (dump(plaid_get(plaid_row(location="x" * limits.MAX_JSON_ROW_BYTES))), "larger than 2 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_json_that_cannot_be_trusted_is_refused_with_its_cause(text, message):
    assert message in str(refusal(text))


@pytest.mark.parametrize(("limit", "cause"), [("MAX_JSON_BYTES", "is larger than"), ("MAX_JSON_OBJECTS", "objects")])
def test_json_past_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(json_document, limit, 2)
    assert cause in refusal(dump(plaid_get())).cause


def test_nul_and_half_an_emoji_become_spaces():
    text = dump(plaid_get(plaid_row(name="@"))).replace("@", r"a\u0000b\ud83d c \ud83d\ude00 \\ud83d")
    assert read_bytes(text).rows[0].description == "a b c 😀 \\ud83d"
