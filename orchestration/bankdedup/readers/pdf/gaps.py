"""Notice pages that a document lacks, and keep its statements from claiming the days that were on them."""

import re
from datetime import date, timedelta
from itertools import pairwise

from bankdedup.readers.pdf.tokens import Line

_PAGE = r"\b(?:page|seite|blatt|p[aá]gina|p[aá]g\.?|blad|sida|side|sivu|strona|strana|hoja|foglio|folha|sheet)"
PAGE_NUMBER = re.compile(
    rf"(?i){_PAGE}(?: no\.?| nr\.?)? ?:? ?(\d{{1,3}})\b(?: ?(?:of|von|de|sur|di|van|av|af|z|/) ?(\d{{1,3}})\b)?"
)
_POINTS_ELSEWHERE = re.compile(r"(?i)\b(?:on|see|from|to|auf|siehe|voir|ver|op)(?: the)? $")


class Numbering:
    """The numbers printed on a document's pages. A page that prints none follows the one before it."""

    def __init__(self, lines: list[Line], page_count: int) -> None:
        printed: dict[int, tuple[int, int]] = {}
        for line in lines:
            for found in PAGE_NUMBER.finditer(line.text):
                is_its_own = found[2] or (
                    len(line.text) < 120 and not _POINTS_ELSEWHERE.search(line.text[: found.start()])
                )
                if is_its_own and (found[2] or line.page not in printed):
                    printed[line.page] = int(found[1]), int(found[2] or 0)
        self.is_printed = bool(printed)
        self.has_totals = any(total for _, total in printed.values())
        self.missing: dict[int, range] = {}  # The numbers that are missing after each page. Page 0 is the front.
        marks = [(0, (0, 0)), *printed.items(), (page_count + 1, (1, 0))]
        for (page, (number, total)), (next_page, (next_number, _)) in pairwise(marks):
            unnumbered = next_page - page - 1
            if next_number > number:
                lost = range(number + 1, next_number - unnumbered)
            else:  # The numbers start again.
                lost = range(number + unnumbered + 1, total + 1) or range(1, next_number - unnumbered)
            if lost:
                self.missing[page if next_number > number else next_page - 1] = lost

    def lacks_page(self, after: int, before: int) -> bool:
        return any(after <= page < before for page in self.missing)

    def notice(self) -> str | None:
        spans = [str(lost[0]) if len(lost) == 1 else f"{lost[0]} to {lost[-1]}" for lost in self.missing.values()]
        return f"by its page numbers, the file lacks page {', '.join(spans[:10])}" if spans else None


def is_long_silence(edge: date | None, days: list[date]) -> bool:
    """Say whether more time lies between a period's edge and its rows than between any two of them."""
    if not edge or not days:
        return False
    longest = max((later - earlier for earlier, later in pairwise(sorted(days))), default=timedelta(0))
    return min(abs(day - edge) for day in days) > max(longest, timedelta(days=3))
