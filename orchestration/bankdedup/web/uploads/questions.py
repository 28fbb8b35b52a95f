"""A table's profile as plain questions. A reader that is in doubt lists the settings that would settle it."""

import json
import re
import tomllib
from dataclasses import dataclass
from datetime import date
from typing import Any

from bankdedup.loading import Refusal
from bankdedup.web import text

Settings = dict[str, Any]  # By TOML key, such as `date_order` or `columns.amount`.

_SETTING = re.compile(r"^ +(\w+) = (.*?)(?:  # or (.*))?$", re.MULTILINE)
_WORDING: dict[str, tuple[str, dict[Any, str]]] = {
    "date_order": (
        "Which comes first in its dates?",
        {"dmy": "The day", "mdy": "The month", "ymd": "The year"},
    ),
    "spending": (
        "How does it write money that was spent?",
        {"negative": "With a minus, as −25.00", "positive": "Without a minus, as 25.00"},
    ),
    "decimal_mark": (
        "What comes before the cents?",
        {".": "A point, as in 1,234.56", ",": "A comma, as in 1.234,56"},
    ),
    "fee": (
        "Do its amounts include the fees?",
        {"subtract": "No, take the fees off", "add": "No, add the fees", "ignore": "Yes"},
    ),
    "sheet": ("Which sheet should be read?", {}),
}
_COLUMNS = {"debit": "money out", "credit": "money in", "flag": "the kind of transaction"}


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    options: dict[str, Settings]  # By label.

    def answer(self, settings: Settings) -> str | None:
        return next((label for label, each in self.options.items() if each.items() <= settings.items()), None)

    def answered(self, settings: Settings, label: str) -> Settings:
        """The settings with this answer, or with none if the label is not an option."""
        if label == (self.answer(settings) or ""):
            return settings
        own = {key for each in self.options.values() for key in each}
        return {key: value for key, value in settings.items() if key not in own} | self.options.get(label, {})


def _question(key: str, choices: list[Any], settled: Settings) -> Question:
    role = key.removeprefix("columns.")
    wording, labels = _WORDING.get(key, (f"Which column holds {_COLUMNS.get(role, f'the {role}')}?", {}))
    options = {
        labels.get(each) or (f"Column {each}" if isinstance(each, int) else text.masked(each)): settled | {key: each}
        for each in choices
    }
    return Question(key, wording, options)


# What a person may always say of a table, in case it was read without doubt and wrongly.
STANDING = [_question(key, list(_WORDING[key][1]), {}) for key in ("date_order", "spending", "decimal_mark")]


def questions_of(refusal: Refusal) -> list[Question]:
    """What to ask in place of this refusal, if answers can settle it."""
    try:
        choices = {
            prefix + key: tomllib.loads(f"all = [{first}, {others}]")["all"]
            for prefix, lines in zip(("", "columns."), refusal.remedy.split("[columns]\n"), strict=False)
            for key, first, others in _SETTING.findall(lines)
        }
    except tomllib.TOMLDecodeError:
        return []
    if "date_order" in choices and (question := _date_question(refusal.cause, choices["date_order"])):
        return [question]
    settled = {key: each[0] for key, each in choices.items() if len(each) == 1}
    asked = [_question(key, each, settled) for key, each in choices.items() if len(each) > 1]
    if "debit_flags" in settled:
        one, other = settled.pop("debit_flags"), settled.pop("credit_flags")
        options = {
            out[0]: settled | {"debit_flags": out, "credit_flags": back} for out, back in ((one, other), (other, one))
        }
        asked = [_question(key, each, {}) for key, each in choices.items() if len(each) > 1]
        return [Question("debit_flags", "Which word marks money out?", options), *asked]
    return asked or [_question(key, [value], settled) for key, value in list(settled.items())[-1:]]


def _date_question(cause: str, orders: list[str]) -> Question | None:
    found = re.search(r"['\"](.+)['\"] could be (.*)", cause)
    days = [date.fromisoformat(each) for each in re.findall(r"\d{4}-\d\d-\d\d", found[2])] if found else []
    if not found or len(set(days)) != len(orders):
        return None
    ending = "th" if 10 < days[0].day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(days[0].day % 10, "th")
    options = {
        f"{'Yes' if day == days[0] else 'No'}, {day.day} {day:%B %Y}": {"date_order": order}
        for day, order in zip(days, orders, strict=True)
    }
    return Question("date_order", f"Is {found[1]} the {days[0].day}{ending} of {days[0]:%B}?", options)


def settings_of(profile: str) -> Settings:
    settings = tomllib.loads(profile)
    return {f"columns.{role}": column for role, column in settings.pop("columns", {}).items()} | settings


def profile_of(settings: Settings) -> str:
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in sorted(settings.items()))
