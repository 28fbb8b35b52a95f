"""The words by which statements name their columns, sections and balances. Patterns apply to `plain` text."""

import re

from bankdedup.readers.pdf.tokens import plain

MOST_HEADING_WORDS = 9


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


_IN = (
    "credits?|deposits?|additions|receipts|lodgements|(?:money|paid|payments|transfers|funds) in|incoming|inflows?"
    "|haben|gutschrift(?:en)?|eingange?|abonos?|ingresos?|haber|creditos?|depositos|entrate|accrediti|avere|bij"
)
_OUT = (
    "debits?|withdrawals?|withdrawn|subtractions|deductions|charges|(?:money|paid|payments|transfers|funds) out"
    "|outflows?|soll|belastung(?:en)?|lastschrift(?:en)?|ausgange?|cargos?|debe|debitos?|retiros|retraits?|uscite"
    "|outgoings?|addebiti|dare|af"
)

# A table's header.
CREDIT_COLUMN = _any_word(f"{_IN}|^in|^cr")
DEBIT_COLUMN = _any_word(f"{_OUT}|^out|^dr|purchases")
PAYMENT_COLUMN = re.compile("payments?")
BALANCE_COLUMN = _any_word("balance|bal|saldo|solde|kontostand")
AMOUNT_COLUMN = _any_word("amount|amt|^value$|betrag|umsatz|montant|importe|monto|importo|bedrag|belopp|^valor$")
DATE_COLUMN = _any_word("date|posted|^post|^trans$|datum|buchung|buchungstag|fecha|data")
VALUE_DATE_COLUMN = _any_word("value d(?:ate|t)|valuta|wert|wertstellung|valeur|fecha valor|rentedatum")
UNUSED_COLUMN = re.compile(r"currency|ccy|account|time|s[rl]? no|.*\b(?:foreign|original|exchange|rate|points)\b.*")

# The heading of a section.
CREDIT_SECTION = _any_word(f"{_IN}|refunds|interest (?:paid|earned)")
DEBIT_SECTION = _any_word(f"{_OUT}|checks|cheques|fees|purchases|advances|interest charged")
# A singular may be part of a name, as in Credit Suisse, so only these words are trusted to sign rows.
SURE_SECTION = _any_word("credits|deposits|additions|debits|withdrawals|subtractions|checks|cheques|fees|purchases")
PAYMENT_SECTION = _any_word("payments")
NOT_ROWS_SECTION = re.compile(
    r"(?:(?:your|daily|ending|ledger|account|closing|end of day) )*(?:balances|balance (?:summary|information|by date))"
    r"|daily (?:\w+ )?balance.*|(?:pending|scheduled|upcoming|uncleared|future)(?: \w+){0,3}"
)
# Wherever it stands, a line that holds only these words is a heading and not the rest of a description.
SURE_HEADING = re.compile(
    r"(?:(?:and|other|electronic|atm|card|debit|service|paid|continued) )*"
    r"(?:(?:deposits|credits|withdrawals|debits|checks|cheques|fees|payments|purchases)\b ?"
    r"(?:(?:and|other|paid|additions|subtractions|charged|continued)\b ?)*)+"
)
_CONTINUED = _any_word("continued|cont|contd")
TOTAL = re.compile(r"^(?:sub ?|grand |page |net )?(?:totals?|totale|totaal|summe|gesamt\w*)\b|\btotall?ing\b|^net bal")
DIRECTION_COLUMN = _any_word("type|dr|cr|debit|credit|direction")
DIRECTION_CELL = {"credit": "credit", "cr": "credit", "debit": "debit", "dr": "debit"}

# What stands before a figure, matched without its spaces, since a PDF may space a word's letters apart.
_BALANCE = "(?:statement|account|ledger|book)?bal(?:ance)?"
_LABELS = {
    "opening": f"(?:opening|beginning|starting|start|previous|prior|initial|last(?:months?)?){_BALANCE}"
    "|balance(?:from|asof)?(?:last|previous)statement|balanceat(?:the)?(?:start|beginning)(?:ofperiod)?"
    "|alter(?:konto)?(?:stand|saldo)|anfangssaldo|anciensolde|solde(?:precedent|initial)|beginsaldo|vorigsaldo"
    "|saldo(?:anterior|inicial|iniziale)",
    "closing": f"(?:closing|ending|end|new|final){_BALANCE}(?:total)?|balancethisstatement"
    "|balanceat(?:the)?end(?:ofperiod)?|neuer(?:konto)?(?:stand|saldo)|(?:end|schluss)saldo|nouveausolde|soldefinal"
    "|eindsaldo|nieuwsaldo|saldofinale?|nuevosaldo",
    "brought": r"\w{0,24}broughtforward|(?:opening|previous)?(?:bal(?:ance)?)?(?:forward|bf|bfwd)|ubertrag",
    "carried": "(?:closing)?(?:bal(?:ance)?)?(?:carriedforward|cf|cfwd)|(?:current|outstanding|statement)balance"
    "|(?:amount|balance)due|totaldues?|saldoactual",
    "balance": "balance|kontostand|saldo|solde(?:crediteur)?",
    "credits": f"(?:total(?:amount)?)?(?:{_IN.replace(' ', '')})(?:(?:and)?(?:other)?(?:credits|additions))?",
    "debits": f"(?:total(?:amount)?)?(?:{_OUT.replace(' ', '')})(?:(?:and)?(?:other)?(?:debits|subtractions))?",
}
LABEL = re.compile(
    "(?:your|account|statement|total)?(?:"
    + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _LABELS.items())
    + ")(?:thisperiod|on|at|as(?:of|at|on)|from|am|vom|per|au|al|op)?(?:usd|eur|gbp|cad|aud|nzd|sgd|inr|chf)?"
)


def section_name(text: str) -> str | None:
    """Return a heading's plain words if they say what the section holds."""
    name = " ".join(_CONTINUED.sub("", plain(text)).split())
    sections = CREDIT_SECTION, DEBIT_SECTION, PAYMENT_SECTION
    says_what = any(each.search(name) for each in sections) or NOT_ROWS_SECTION.fullmatch(name)
    is_product = re.search(r"\b(?:credit (?:card|union|limit)|insur)", name) and "debit" not in name
    is_sentence = len(name.split()) > MOST_HEADING_WORDS or text.endswith(".")
    return name if says_what and not (is_product or is_sentence) else None
