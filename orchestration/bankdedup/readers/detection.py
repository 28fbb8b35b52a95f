"""Recognise a file's format by its content, never by its name."""

import re

from bankdedup.errors import ReadError
from bankdedup.readers.json_document import JSON_START, ONE_TO_A_FILE, JsonDocument, is_list
from bankdedup.records import Hints

# The first format with a mark that fits wins. A mark fits if the document has every key path in it.
JSON_FORMATS = {
    "plaid": [
        *("total_transactions accounts", "total_transactions account", "added removed", "report.items", "report.voa"),
        *("report.report_id", "transactions[].pending_transaction_id"),
    ],
    "plaid_statement": ["items[].bank_statements"],
    "finicity": [
        *("found displaying", "moreAvailable", "transactions[].accountId transactions[].customerId"),
        *("institutions type", "requesterName status"),
    ],
    "enable_banking": ["continuation_key", "transactions[].transaction_amount"],
    "mx": ["transactions[].guid", "transactions pagination.total_entries"],
    "gocardless": ["transactions.booked", "transactions.pending", "booked pending"],
    "simplefin": ["accounts errors", "accounts errlist", "accounts[].balance-date"],
    "ocrolus": ["response.txns", "txns bank_accounts", "enriched_transactions", "response.enriched_transactions"],
    "veryfi": ["period_start_date beginning_balance", "data.period_start_date data.beginning_balance"],
    "azure": ["analyzeResult", "modelId documents", "status createdDateTime"],
    "statement": ["period_start", "period_end", "account_number", "transactions[].date transactions[].description"],
}

# The first pattern found wins. It is sought in the start of the text, in lower case and after a line break.
TEXT_FORMATS = {
    "ofx": r"(?s)[\r\n](?:[ \t]*(?:ofxheader|<ofx[\s>])|(?<=\A.)\s*<.*?<ofx[\s>])",
    "camt": r"(?s)\A\s*<.*?(?:bktocstmr|camt\.05[234])",
    "mt940": r"(?:\r|\n|@@)[ \t]*:(?:25p?|60[fm]):",
    "bai2": r"(?s)[\r\n][ \t]*01,(?:[^,\n]*,){2} *\d{6,8} *,[\d: ]{0,9},.{0,400}?[\r\n/]\s*(?:02|88|99),",
    "frollo": r"\n(?=.*transaction.id)(?=.*credit.debit)(?=.*posted.date)(?=.*account.name)",
    "qif": r"\A\s*(?:[^\r\n,;]*[\r\n]+){0,3}!(?:type ?:|account\s*[\r\n]|option:|clear:)",
}

BINARY_FORMATS = {
    "csv": rb"\A(?:PK\x03\x04|\xd0\xcf\x11\xe0)",
    "pdf": rb"(?s)\A(?:.{0,1024}%PDF-\d|\xff\xd8\xff|\x89PNG|II\*\x00|MM\x00\*|RIFF.{4}WEBP|.{4}ftyp(?:hei[cx]|mif1))",
}

# Formats that are known and not read, with what to do about each.
_ASK_THE_BANK = "Ask the bank for camt.053, MT940, OFX or CSV."
_UNREAD_TEXT = {
    "a Belgian CODA statement": r"\A\s*00000\d{9}05[ D] .{100,}[\r\n]+[19]",
    "a Spanish Norma 43 statement": r"\A\s*(?:00\d{10}.*[\r\n]+)?11\d{30}[12]\d{17}",
    "a French CFONB statement": r"\A\s*01\d{5}.{4}\d{5}[A-Z ]{3}[\d ].\w{11}.{2}\d{6}.{50}\d{13}[{}A-R]",
}
_UNREAD_ARCHIVES = {"RAR": rb"Rar!\x1a", "7z": rb"7z\xbc\xaf", "gzip": rb"\x1f\x8b\x08"}
_OUTLOOK_PART = "__substg1.0_".encode("utf-16-le")

_ERROR_KEYS = ("error_code", "error", "code", "status_code")
_FEED_KEYS = ("pending", "account_id", "accountId")  # A feed's rows have these, and a statement's do not.
_STATEMENT_KEYS = ("period_start", "period_end", "opening_balance", "closing_balance")


def binary_format(head: bytes) -> str | None:
    for name, pattern in _UNREAD_ARCHIVES.items():
        if re.match(pattern, head):
            raise ReadError(f"the file is a {name} archive", "Unpack it, or send a zip.")
    if head.startswith(b"\xd0\xcf\x11\xe0") and _OUTLOOK_PART in head:
        raise ReadError("the file is an Outlook message (.msg)", "Save it as .eml, or save its attachments.")
    return next((name for name, pattern in BINARY_FORMATS.items() if re.match(pattern, head)), None)


def text_format(head: str) -> str:
    if re.match(JSON_START, head):
        return "json"
    for name, pattern in _UNREAD_TEXT.items():
        if re.match(pattern, head):
            raise ReadError(f"the file is {name}, a format that is not read", _ASK_THE_BANK)
    lines = f"\n{head.lower()}"
    found = next((name for name, pattern in TEXT_FORMATS.items() if re.search(pattern, lines)), None)
    return found or ("json" if "{" in head and re.search(JSON_START, head) else "csv")


def json_format(document: JsonDocument, hints: Hints) -> str:
    fitting = (name for name, marks in JSON_FORMATS.items() for mark in marks if all(map(document.has, mark.split())))
    name = next(fitting, None)
    row_keys = document.fields("transactions[]")
    if name == "statement" and "amount" not in row_keys and "debit_amount" in row_keys:
        name = "veryfi"
    is_feed = any(key in row_keys for key in _FEED_KEYS)
    if name == "statement" and is_feed and hints.source != name and not any(map(document.has, _STATEMENT_KEYS)):
        cause = "the JSON is the response of a provider that is not read, so its signs and statuses are unknown"
        raise ReadError(cause, "Turn it into CSV or Statement JSON, with a direction for each posted row.")
    if name is None and document.has("transactions"):
        name = hints.source if hints.source in JSON_FORMATS else _empty_page_format(document, hints)
    if name is None:
        _refuse_error_body(document)
        raise ReadError(
            "the JSON is neither Statement JSON nor a provider's whole transactions response",
            f"Save the response as it was sent, or name its --source: {', '.join(JSON_FORMATS)}.",
        )
    if is_list(document.root) and name != "statement":
        raise ReadError(f"the JSON is a list of {name} responses", ONE_TO_A_FILE)
    return name


def _empty_page_format(document: JsonDocument, hints: Hints) -> str | None:
    """Only Enable Banking sends an empty list and nothing else, as a last page. The hints tie it to its pull."""
    is_bare = len(document.fields()) == 1 and re.fullmatch(rb"\[\s*\]", document.fields()["transactions"])
    return "enable_banking" if is_bare and (hints.account or hints.connection or hints.as_of) else None


def _refuse_error_body(document: JsonDocument) -> None:
    """Only an error's code is quoted, since its message can hold a token."""
    fields = document.fields()
    if "transactions" not in fields and (values := [bytes(fields[key]) for key in _ERROR_KEYS if key in fields]):
        codes = (re.fullmatch(rb'"?([A-Z_]{1,80}|\d{1,6})"?', value) for value in values)
        quoted = next((f" ({code[1].decode()})" for code in codes if code), "")
        cause = f"the file is a provider's error response{quoted} and holds no transactions"
        raise ReadError(cause, "Mend the connection or the request, and fetch again.")
