"""Mend what dust and blur do to the words of a scan. The balances still have to confirm every figure."""

import re
from dataclasses import replace

from bankdedup.readers.pdf.lines import Word
from bankdedup.readers.printed.amounts import Amount, parse_amount

_DUST = ".,·•'`‘’\"“”:;_~^°"
_FIGURE = re.compile(r"[-+($£€]*\d[\d.,']*[.,]\d\d[-+)]?")
_DATE = re.compile(r"\d\d?[/.-]\d\d?(?:[/.-]\d{2,4})?|\d{4}-\d\d-\d\d")
# A date that touches the next word, and a figure that touches a time.
_JOINED = re.compile(r"(\d\d?[/.-]\d\d?(?:[/.-](?:\d\d){1,2})?(?=[^\W\d]{2})|[\d,]+\.\d\d(?=\d\d:\d\d))(.+)")


def tidy(line: list[Word]) -> list[Word]:
    words: list[Word] = []
    for word in line:
        text = word.text.replace("，", ",").replace("·", ".")
        core = text.strip(_DUST)
        if _FIGURE.fullmatch(core) or (_DATE.fullmatch(core) and not re.fullmatch(r"\d\d?\.\d\d?\.|\.\d\d", text)):
            text = core
        last = words[-1] if words and word.left - words[-1].right < 0.7 * word.height else None
        if (
            last
            and re.search(r"\d[.,]?$", last.text)
            and re.match(r"[.,]?\d", text)
            and _is_one_figure(last.text, text)
        ):
            words[-1] = replace(last, text=last.text + text, right=word.right)
        elif joined := _JOINED.fullmatch(text):
            words += word.split(joined.span(1), joined.span(2))
        elif core or text == ":":
            words.append(replace(word, text=text))
    for word in words:
        # Points and commas look alike, and the last of them sets off the cents.
        if mixed := re.fullmatch(r"([-+($£€]*\d{1,3})([.,])(\d{3}(?:[.,]\d{3})*)(\2)(\d\d[-+)]?)", word.text):
            word.text = mixed[1] + re.sub(r"\D", "", mixed[3]) + mixed[4] + mixed[5]
    return words


def _is_one_figure(first: str, second: str) -> bool:
    is_parted_at_a_mark = (first[-1] in ".,") != (second[0] in ".,")
    return is_parted_at_a_mark and bool(_FIGURE.fullmatch(first + second)) and not _FIGURE.fullmatch(first.rstrip(".,"))


def blurred_figure(text: str) -> Amount | None:
    """Read what stands in a column of money with the wrong marks. The last of them sets off the cents."""
    found = re.fullmatch(r"([^\d.,]{0,4})[.,]? ?(\d[\d.,;:' ]*)[.,;:](\d\d)(\D{0,4})", text)
    return parse_amount(f"{found[1]}{re.sub(r'[^0-9]', '', found[2])}.{found[3]}{found[4]}", ".") if found else None
