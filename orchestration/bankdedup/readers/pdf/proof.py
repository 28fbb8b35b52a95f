"""Choose the reading that the statement's own figures confirm, or refuse the statement."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate, chain, combinations, islice, product
from typing import TypeVar

from bankdedup.errors import ReadError
from bankdedup.readers.pdf import vocabulary
from bankdedup.readers.pdf.labels import Label
from bankdedup.readers.pdf.lines import USE_OUTSIDE_READER
from bankdedup.readers.pdf.signs import Group, Movement, readings, section_sign, signed_by_balances
from bankdedup.readers.pdf.tables import Entry, Table

# Each further reading is another chance to add up by coincidence, so few are tried.
MOST_SUBSETS = 32
MOST_BALANCES = 6
MOST_STRAY_ROWS = 3

Item = TypeVar("Item")


@dataclass(slots=True)
class Proof:
    movements: list[Movement]
    convention: int  # -1 where unmarked balances are amounts owed.
    opening: Label | None = None
    closing: Label | None = None

    def confirmed_balances(self) -> dict[Movement, Decimal]:
        """Return the running balances that agree with the rows, whether those run oldest or newest first."""
        return max(map(self._agreeing, (self.movements, self.movements[::-1])), key=len)

    def _agreeing(self, movements: list[Movement]) -> dict[Movement, Decimal]:
        steps = [(each.value, each.balance and each.balance.signed(self.convention)) for each in movements]
        opening = self.opening and self.opening.amount.signed(self.convention)
        if opening is None and steps and steps[0][1] is not None:
            opening = steps[0][1] - steps[0][0]
        if opening is None:
            return {}
        sums = islice(accumulate((value for value, _ in steps), initial=opening), 1, None)
        return {
            each: total for each, (_, printed), total in zip(movements, steps, sums, strict=True) if printed == total
        }


def prove(entries: list[Entry], labels: list[Label], is_owed: bool, page: int) -> Proof:
    """Return the plainest reading that adds up. Opening and closing balances, where both are printed, must hold."""
    entries = [entry for entry in entries if _could_be_row(entry)]
    candidates = list(readings(entries, is_owed))
    convention = _convention(candidates[0], labels, is_owed)
    has_both = _of_kind(labels, "opening") and _of_kind(labels, "closing")
    # On a scan, the rows that are left of a section could match its totals, and a row with no date is still a row.
    is_scanned = any(entry.line.is_scanned for entry in entries)
    with_every_row = [each for each in candidates if len(each) == len(candidates[0])]
    for method in (_by_balances, _by_running_balance, _by_totals)[: 1 if has_both else 2 if is_scanned else 3]:
        for movements in with_every_row if is_scanned and method is _by_running_balance else candidates:
            if proof := next(method(movements, labels, convention), None):
                return proof
    raise ReadError(f"the statement on page {page} {_fault(candidates[0], labels, convention)}", USE_OUTSIDE_READER)


def _could_be_row(entry: Entry) -> bool:
    """Daily balances and pending items are not rows. An amount with a running balance is one under any heading."""
    has_balance = any(figure.role == "balance" for figure in entry.figures)
    return has_balance or not vocabulary.NOT_ROWS_SECTION.fullmatch(entry.table.heading)


def _of_kind(labels: list[Label], *kinds: str) -> list[Label]:
    distinct = {label.amount: label for kind in kinds for label in labels if label.kind == kind}
    return list(distinct.values())[:MOST_BALANCES]


def _convention(movements: list[Movement], labels: list[Label], is_owed: bool) -> int:
    """A card's balances are amounts owed, unless it prints both its debt and its spending with a minus."""
    balances = [label.amount.value for label in labels if label.kind in ("opening", "closing")]
    balances += [each.balance.value for each in movements if each.balance]
    negatives = sum(each.entry.figures[0].amount.value < 0 for each in movements)
    is_holders_view = balances and min(balances) < 0 and max(balances) <= 0 and negatives > max(len(movements) / 2, 1)
    return -1 if is_owed and not is_holders_view else 1


def _by_balances(movements: list[Movement], labels: list[Label], convention: int) -> Iterator[Proof]:
    openings = _of_kind(labels, "opening") or [label for label in labels if label.kind == "brought"][:1]
    closings = _of_kind(labels, "closing") or _of_kind(labels[::-1], "carried")
    # "Balance on 31 May" could be either end, and taking one end for the other would reverse every sign.
    unnamed = [label for label in labels if label.kind in ("balance", "brought")]
    may_flip = bool(openings and closings)
    first, last = ([each for each in unnamed if each.line == unnamed[end].line] for end in (0, -1))
    pairs = [
        (start, end)
        for start, end in product(openings or first, closings or last)
        if start.line != end.line or may_flip
    ]
    if not movements and (not may_flip or any(each.amount.value for each in _of_kind(labels, "credits", "debits"))):
        return
    changes = [
        (closing.amount.signed(sign) - opening.amount.signed(sign), opening, closing, sign)
        for sign in (convention, -convention)
        for opening, closing in pairs
    ]
    for rows, net in _variations(movements, may_flip, {change for change, *_ in changes}):
        # With every sign certain, the arithmetic shows a debt even where nothing says that the account is one.
        is_certain = may_flip and not any(each.group for each in rows) and len({each.value > 0 for each in rows}) == 2
        for change, opening, closing, sign in changes:
            proof = Proof(rows, sign, opening, closing)
            if net == change and (sign == convention or is_certain) and (net or _runs_true(proof)):
                yield proof
    for opening, closing in pairs:
        for proof in _stepwise(movements, opening, convention):
            moved = sum(each.value for each in proof.movements)
            if opening.amount.signed(convention) + moved == closing.amount.signed(convention):
                yield replace(proof, closing=closing)


def _stepwise(movements: list[Movement], opening: Label, convention: int) -> Iterator[Proof]:
    for step in 1, -1:
        if rows := signed_by_balances(movements[::step], opening.amount.signed(convention), convention):
            yield Proof(rows[::step], convention, opening)


def _runs_true(proof: Proof) -> bool:
    return len(proof.confirmed_balances()) == sum(bool(each.balance) for each in proof.movements)


def _by_running_balance(movements: list[Movement], labels: list[Label], convention: int) -> Iterator[Proof]:
    """With no closing balance to vouch for the whole, every row must lead to a running balance, and none is dropped."""
    if not any(each.balance for each in movements):
        return
    closings = {label.amount.signed(convention) for label in _of_kind(labels, "closing")}
    openings: list[Label | None] = [*_of_kind(labels, "opening")]
    for opening in openings or [*_of_kind(labels, "brought"), None]:
        proofs = (Proof(rows, convention, opening) for rows in _flips(movements))
        for proof in chain(proofs, _stepwise(movements, opening, convention) if opening else ()):
            confirmed = proof.confirmed_balances()
            is_whole = _reaches_the_end(proof, confirmed, closings) and _has_every_balance(proof, confirmed)
            if is_whole and _runs_true(proof) and _covers_totals(proof, labels):
                yield proof


def _reaches_the_end(proof: Proof, confirmed: dict[Movement, Decimal], closings: set[Decimal]) -> bool:
    if not confirmed or not (proof.opening or (len(confirmed) > 1 and _signs_first(confirmed))):
        return False
    last = next(reversed(confirmed))
    is_last_row = last is proof.movements[-1] or (last is proof.movements[0] and len(confirmed) > 1)
    return is_last_row and (not closings or confirmed[last] in closings)


def _has_every_balance(proof: Proof, confirmed: dict[Movement, Decimal]) -> bool:
    """A first or last row whose amount cannot be read leaves the chain whole, but not its balance on the page."""
    first, last = proof.movements[0], proof.movements[-1]
    known = {abs(balance) for each, balance in confirmed.items() for balance in (balance, balance - each.value)}
    beyond = (
        amount
        for table in {each.entry.table for each in proof.movements}
        for line, amount in table.loose_balances
        if not first.entry.line.number < line.number < last.entry.line.number
    )
    return all(abs(amount.value) in known for amount in beyond)


def _covers_totals(proof: Proof, labels: list[Label]) -> bool:
    """A row that is missing from either end leaves the running balances whole, but not the totals."""
    printed, found = _printed_totals(labels), _totals(proof.movements)
    return all(total <= found[kind] for kind, total in printed.items())


def _printed_totals(labels: list[Label]) -> dict[str, Decimal]:
    """Return the largest of each kind. A smaller total is a section's or a page's."""
    totals = sorted((abs(label.amount.value), label.kind) for label in labels if label.kind in ("credits", "debits"))
    return {kind: total for total, kind in totals}


def _totals(movements: list[Movement]) -> dict[str, Decimal]:
    totals = {"credits": Decimal(), "debits": Decimal()}
    for movement in movements:
        totals["credits" if movement.value > 0 else "debits"] += abs(movement.value)
    return totals


def _signs_first(confirmed: dict[Movement, Decimal]) -> bool:
    """No balance comes before the first row, so its sign must follow a convention that other rows confirm."""
    first, *others = confirmed
    kin = [each for each in others if each.group == first.group]
    prints_signs = any(each.entry.figures[0].amount.value < 0 for each in (first, *kin))
    return not first.group or bool(kin and (prints_signs or any(each.group != first.group for each in others)))


def _by_totals(movements: list[Movement], labels: list[Label], convention: int) -> Iterator[Proof]:
    printed = _printed_totals(labels)
    return (Proof(rows, convention) for rows in _flips(movements) if rows and _totals(rows) == printed)


def _variations(
    movements: list[Movement], may_flip: bool, nets: set[Decimal]
) -> Iterator[tuple[list[Movement], Decimal]]:
    """Yield the ways to reach one of the nets by leaving out doubtful tables and reversing uncertain signs."""
    for dropped in _subsets(_doubtful_tables(movements)):
        kept = [each for each in movements if each.entry.table not in dropped]
        if movements and not kept:
            continue
        sums: dict[Group | None, Decimal] = defaultdict(Decimal)
        for each in kept:
            sums[each.group] += each.value
        for groups in _subsets([group for group in sums if group and may_flip]):
            net = sum((-value if group in groups else value for group, value in sums.items()), Decimal())
            if net in nets:
                yield _flipped(kept, groups), net


def _flips(movements: list[Movement]) -> Iterator[list[Movement]]:
    for groups in _subsets(list(dict.fromkeys(each.group for each in movements if each.group))):
        yield _flipped(movements, groups)


def _flipped(movements: list[Movement], groups: set[Group]) -> list[Movement]:
    return [replace(each, value=-each.value) if each.group in groups else each for each in movements]


def _subsets(items: Sequence[Item]) -> Iterator[set[Item]]:
    """Yield the smallest subsets first, and always the whole."""
    smaller = (set(subset) for size in range(len(items)) for subset in combinations(items, size))
    yield from islice(smaller, MOST_SUBSETS - 1)
    yield set(items)


def _doubtful_tables(movements: list[Movement]) -> list[Table]:
    """Return the tables that repeat earlier or later rows, as a summary of cheques does, and the stray dated lines.

    No other table may be left out, even if the rest then adds up: it could be another account.
    """
    tables: dict[Table, list[Movement]] = defaultdict(list)
    for movement in movements:
        tables[movement.entry.table].append(movement)
    everywhere = Counter(map(_identity, movements))
    main = max(tables, key=lambda table: len(tables[table]), default=None)
    repeats, strays = [], []
    for table, rows in sorted(tables.items(), key=lambda item: (len(item[1]), -item[1][0].entry.line.number)):
        is_titled = section_sign(table.heading) or (table.has_own_header and main and _same_columns(table, main))
        if all(everywhere[identity] >= 2 * count for identity, count in Counter(map(_identity, rows)).items()):
            repeats.append(table)
        elif len(rows) <= MOST_STRAY_ROWS and not (is_titled or (table.header and any(each.balance for each in rows))):
            strays.append(table)
    return repeats + strays


def _identity(movement: Movement) -> tuple[str, Decimal]:
    return "".join(movement.entry.dates[-1:]), abs(movement.value)


def _same_columns(table: Table, other: Table) -> bool:
    return bool(table.header and other.header and table.header.roles == other.header.roles)


def _fault(movements: list[Movement], labels: list[Label], convention: int) -> str:
    openings, closings = _of_kind(labels, "opening"), _of_kind(labels, "closing")
    net = sum(each.value for each in movements)
    if openings and closings:
        change = closings[0].amount.signed(convention) - openings[0].amount.signed(convention)
        return (
            f"does not add up: the {len(movements)} rows found come to {net:,.2f} and its balance moves by"
            f" {change:,.2f}, a miss of {abs(change - net):,.2f}"
        )
    if not movements:
        return "has no rows that could be recognised"
    rows = f"the {len(movements)} rows found, which come to {net:,.2f}"
    has_balances = any(each.balance for each in movements) or any(
        each.kind not in ("credits", "debits") for each in labels
    )
    if movements[0].entry.line.is_scanned and not has_balances:
        return f"cannot be verified: a scan needs opening and closing or running balances to confirm {rows}"
    if labels or has_balances:
        return f"cannot be verified: its printed balances and totals do not confirm {rows}"
    return f"cannot be verified: it prints no balances or totals to confirm {rows}"
