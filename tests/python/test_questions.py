import io

import pytest

from bankdedup import readers
from bankdedup.errors import ReadError
from bankdedup.loading import Refusal
from bankdedup.records import Row
from bankdedup.web.uploads.drafts import File
from bankdedup.web.uploads.questions import questions_of


@pytest.mark.parametrize(
    ("table", "answers", "first_row"),
    [
        (
            "Date,Description,Amount\n02/11/2026,Tea,-4.00",
            {"Is 02/11/2026 the 2nd of November?": "No, 11 February 2026"},
            "2026-02-11 -4.00",
        ),
        (
            "Date;Description;Amount\n2026-05-14;Rent;-1.250",
            {"What comes before the cents?": "A comma, as in 1.234,56"},
            "2026-05-14 -1250",
        ),
        (
            "2026-05-14,Shop,12.00,13.00\n2026-05-15,Cafe,4.00,77.10",
            {
                "Which column holds the amount?": "Column 4",
                "How does it write money that was spent?": "Without a minus, as 25.00",
            },
            "2026-05-14 -13.00",
        ),
        (
            "Date,Description,Type,Amount\n2026-05-14,Shop,Zork,12.00\n2026-05-15,Pay,Blip,90.00\n"
            "2026-05-16,Tea,Zork,4.00",
            {"Which word marks money out?": "Zork"},
            "2026-05-14 -12.00",
        ),
    ],
    ids=["dates", "decimals", "columns and signs", "flags"],
)
def test_each_doubt_about_a_table_is_a_plain_question_whose_answer_settles_it(table, answers, first_row):
    file, asked = File("table.csv", None, {"account_type": "checking"} if "Type" in table else {}), []
    for _ in range(len(answers) + 1):
        try:
            rows = [
                each for each in readers.read(io.BytesIO(table.encode()), file.hints("acme"))[1] if type(each) is Row
            ]
        except ReadError as error:
            (question,) = questions_of(Refusal(cause=error.cause, remedy=error.remedy))
            file.questions[question.key] = question
            asked.append(question.text)
            assert file.edit(
                {file.key: ""} | {f"{file.key}.{each.key}": answers[each.text] for each in file.questions.values()}
            )
    assert asked == list(answers)
    assert f"{rows[0].booking_date} {-rows[0].amount if rows[0].direction == 'debit' else rows[0].amount}" == first_row
