import io
import tracemalloc
from datetime import date
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings

from bankdedup.readers.bank_files import camt
from bankdedup.records import Hints

ACCOUNT = "<Acct><Id><IBAN>DE02999500001234567890</IBAN></Id><Ccy>EUR</Ccy></Acct>"
DETAIL = """<TxDtls><Amt Ccy="USD">99.00</Amt><CdtDbtInd>CRDT</CdtDbtInd>
<RltdPties><Dbtr><Nm>Own Ltd</Nm></Dbtr><Cdtr><Pty><Nm>Café Alder</Nm></Pty></Cdtr></RltdPties>
<RmtInf><Ustrd>MAY</Ustrd><Ustrd>LUNCH</Ustrd></RmtInf></TxDtls>"""


def entry(amount="4.50", status="<Cd>BOOK</Cd>", currency="EUR", more=f"<NtryDtls>{DETAIL}</NtryDtls>"):
    return (
        f'<Ntry><Amt Ccy="{currency}">{amount}</Amt><CdtDbtInd>DBIT</CdtDbtInd><RvslInd>true</RvslInd>'
        f"<Sts>{status}</Sts><BookgDt><DtTm>2026-05-04T23:30:00-05:00</DtTm></BookgDt>{more}</Ntry>\n"
    )


def balance(code, amount, day, currency="EUR"):
    return (
        f'<Bal><Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp><Amt Ccy="{currency}">{amount}</Amt>'
        f"<CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>{day}</Dt></Dt></Bal>"
    )


def document(*statements, name="Stmt"):
    body = "".join(f"<{name}>{each}</{name}>" for each in statements)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08">\n'
        f"<BkToCstmrStmt><GrpHdr><CreDtTm>2026-05-06T08:00:00</CreDtTm></GrpHdr>\n{body}</BkToCstmrStmt></Document>\n"
    )


def page(number, is_last):
    return f"<StmtPgntn><PgNb>{number}</PgNb><LastPgInd>{is_last}</LastPgInd></StmtPgntn>{ACCOUNT}"


BALANCES = balance("PRCD", "10.00", "2026-05-01") + balance("CLBD", "1.00", "2026-05-05")
STATEMENT = document(ACCOUNT + BALANCES + entry() + entry(more="<AcctSvcrRef>R2</AcctSvcrRef>"))


def test_an_entry_is_one_row_at_its_booked_amount_date_and_mark():
    result = read_bytes(STATEMENT)
    first, second = result.rows
    assert (result.format, first.amount, first.currency, first.direction) == ("camt", Decimal("4.50"), "EUR", "debit")
    assert (first.booking_date, first.status, first.description) == (date(2026, 5, 4), "BOOK", "Café Alder MAY LUNCH")
    assert first.remittance == "Own Ltd\x1fCafé Alder\x1fLUNCH\x1fMAY"
    assert (first.line, second.line, second.external_id) == (4, 7, "R2")


def test_the_day_of_the_previous_close_is_not_covered():
    (claim,) = read_bytes(STATEMENT).claims
    assert (claim.period_start, claim.period_end) == (date(2026, 5, 2), date(2026, 5, 5))
    assert (claim.opening_balance, claim.closing_balance, claim.kind, claim.is_interim) == (10, 1, "snapshot", False)


def test_a_period_from_cut_off_to_midnight_covers_only_the_days_between():
    period = "<FrToDt><FrDtTm>2026-05-03T22:00:00Z</FrDtTm><ToDtTm>2026-05-06T00:00:00</ToDtTm></FrToDt>"
    (claim,) = read_bytes(document(period + ACCOUNT + entry())).claims
    assert (claim.period_start, claim.period_end) == (date(2026, 5, 4), date(2026, 5, 5))


def test_namespace_prefixes_and_old_statuses_read_the_same():
    old = STATEMENT.partition("\n")[2].replace("<Cd>BOOK</Cd>", "BOOK").replace("xmlns", "xmlns:c")
    prefixed = "\n" + old.replace("<", "<c:").replace("<c:/", "</c:")
    assert read_bytes(prefixed) == read_bytes(STATEMENT)


@pytest.mark.parametrize(
    ("name", "balances", "kind"), [("Rpt", BALANCES, "snapshot"), ("Rpt", "", "notice"), ("Ntfctn", "", "notice")]
)
def test_reports_and_notifications_are_interim(name, balances, kind):
    result = read_bytes(document(ACCOUNT + balances + entry(status="PDNG"), name=name))
    assert (result.claims[0].kind, result.claims[0].is_interim, result.rows[0].status) == (kind, True, "PDNG")


def test_pages_in_one_file_are_one_claim_and_a_lone_page_promises_nothing():
    first = page(1, "false") + balance("OPBD", "10", "2026-05-04") + balance("CLBD", "5.50", "2026-05-04") + entry()
    last = page(2, "true") + balance("OPBD", "5.50", "2026-05-04") + balance("CLBD", "1", "2026-05-04") + entry()
    (claim,) = read_bytes(document(first, last)).claims
    assert (claim.opening_balance, claim.closing_balance, claim.kind) == (10, 1, "snapshot")
    assert [read_bytes(document(each)).claims[0].kind for each in (first, last)] == ["notice", "notice"]


def test_an_account_in_several_currencies_has_a_claim_for_each():
    account = ACCOUNT.replace("<Ccy>EUR</Ccy>", "")
    result = read_bytes(document(account + BALANCES + entry(currency="USD") + entry()))
    currencies = {claim.section: claim.currency for claim in result.claims}
    assert [currencies[row.section] for row in result.rows] == ["USD", "EUR"]


@pytest.mark.parametrize(("total", "is_suspect"), [("4.5", False), ("9.00", True)])
def test_a_wrong_total_makes_the_claim_suspect(total, is_suspect):
    summary = f"<TxsSummry><TtlDbtNtries><Sum>{total}</Sum></TtlDbtNtries></TxsSummry>"
    assert bool(read_bytes(document(ACCOUNT + summary + entry())).claims[0].fault) == is_suspect


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_never_expanded(encoding):
    declared = STATEMENT.replace("<Document", '<!DOCTYPE Document [<!ENTITY a "b">]><Document')
    error = refusal(declared.replace("MAY", "&a;").encode(encoding))
    assert ("DOCTYPE" in error.cause, error.line) == (True, 2)


@pytest.mark.parametrize(
    ("more", "cause"), [("<a>" * 5000 + "</a>" * 5000, "nested"), (f"<a>{'x' * 2_000_000}</a>", "megabyte")], ids=[1, 2]
)
def test_xml_past_a_limit_is_refused(more, cause):
    assert cause in refusal(document(ACCOUNT + entry(more=more))).cause


@pytest.mark.parametrize("bad", [entry("NaN"), entry("1e9"), entry(status="LOST"), entry().replace("-05-", "-13-")])
def test_an_unreadable_entry_is_refused_with_its_line(bad):
    assert refusal(document(ACCOUNT + entry(more="") + bad)).line == 5


def test_a_cut_off_file_is_refused():
    error = refusal(STATEMENT[: STATEMENT.index("R2")])
    assert ("cut off" in error.cause, error.line) == (True, 7)


@pytest.mark.parametrize(
    ("body", "rows"),
    [(entry() * 3000, 3000), (entry(more=f"<NtryDtls>{DETAIL * 20_000}</NtryDtls>"), 1)],
    ids=["many entries", "one large batch"],
)
def test_a_large_statement_is_not_held_in_memory(body, rows, monkeypatch):
    monkeypatch.setattr("bankdedup.readers.text.MAX_DETECTED_BYTES", 100_000)
    file = io.BytesIO(document(ACCOUNT + body).replace("é", "e").encode())
    tracemalloc.start()
    try:
        assert sum(1 for _ in camt.read(file, Hints())) == rows + 1
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_damaged_statements_give_rows_or_a_refusal():
    fuzz(STATEMENT)


@pytest.mark.parametrize("way", resavings(STATEMENT))
def test_a_file_saved_another_way_reads_the_same(way):
    assert read_bytes(resavings(STATEMENT)[way]) == read_bytes(STATEMENT)
