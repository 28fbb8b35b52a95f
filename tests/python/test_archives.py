"""Zips and saved e-mails load as the files inside them."""

import io
import json
import random
import zipfile
from email.message import EmailMessage

import msgspec
import pytest
from fpdf import FPDF
from readers.reader_support import mutate
from web_support import serving

import bankdedup
from bankdedup.loading import Outcome, Submission, archives

from support import amounts, bank_csv, deliver, statement

MAY = statement([("2026-05-04", "-4.50", "Coffee")], "2026-05-01", "2026-05-31")
JUNE = statement([("2026-06-04", "-7.00", "Lunch")], "2026-06-01", "2026-06-30", opening="995.50")
NOTE = b"Dear lender,\nHere are May and June 2026, for the loan of 25,000.00. Call 555 0100.\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def mail(files):
    message = EmailMessage()
    message["From"], message["Subject"] = "borrower@example.com", "Statements"
    message.set_content("Attached, as asked.")
    message.add_attachment(b"\x89PNG", "image", "png", filename="logo.png", disposition="inline")
    for name, content in files.items():
        if isinstance(content, EmailMessage):
            message.add_attachment(content)
        else:
            message.add_attachment(content, "application", "octet-stream", filename=name)
    message.set_boundary(f"part-{len(files)}")
    return message


def unpack(content):
    outcome = Outcome(application="a", status="unchanged")
    with archives.unpacked([Submission(content, name="sent")], outcome) as files:
        contents = {file.label: file.content.read_bytes() if file.content != content else None for file in files}
    assert not any(file.content.exists() for file in files if file.content != content)
    return contents, outcome


def test_a_zip_loads_as_its_files_and_lists_what_it_skips(connection, app):
    files = {"b/may.json": MAY, "b/june.json": JUNE, "__MACOSX/b/._may.json": b"\0", "b/Thumbs.db": b"", "hi.txt": NOTE}
    outcome = deliver(connection, app, zipped(files), name="all.zip")
    assert [file.file for file in outcome.files] == ["all.zip/b/june.json", "all.zip/b/may.json"]
    assert (len(outcome.skipped), amounts(connection, app)) == (3, ["-7.00", "-4.50"])
    deliver(connection, app, MAY, status="unchanged")


def test_the_python_api_and_an_upload_open_a_mail_alike(database, app):
    sent = mail({"may.json": MAY, "june.zip": zipped({"june.json": JUNE})}).as_bytes()
    [outcome] = bankdedup.load(sent, name="sent", application=app, database=database)
    with serving(database) as client:
        answer = client.post("/api/deliveries", content=sent, params={"application": app, "name": "sent"}).json()
    assert answer == json.loads(msgspec.json.encode(outcome))
    assert (outcome.after.kept, len(outcome.skipped)) == (2, 2)


def test_one_bad_member_refuses_the_batch_by_its_name(connection, app):
    outcome = deliver(connection, app, zipped({"may.json": MAY, "june.json": JUNE[:-9]}), status="refused")
    assert ([each.file for each in outcome.refusals], amounts(connection, app)) == (["file/june.json"], [])


def test_a_forwarded_mail_gives_its_attachments_and_those_of_its_zips():
    contents, outcome = unpack(mail({"mai é.json": MAY, "": mail({"z.zip": zipped({"../../june": JUNE})})}).as_bytes())
    assert contents == {"sent/mai é.json": MAY, "sent/z.zip/../../june": JUNE}
    assert [each.file for each in outcome.skipped] == ["sent/logo.png", "sent/logo.png", "sent/message"]


def test_pages_keep_their_order_and_a_workbook_is_no_archive():
    assert list(unpack(zipped({"p10": MAY, "p9": JUNE}))[0]) == ["sent/p9", "sent/p10"]
    assert list(unpack(zipped({"[Content_Types].xml": b"<Types/>"}))[0]) == ["sent"]


def pdf(text):
    document = FPDF()
    document.add_page()
    document.set_font("helvetica")
    document.multi_cell(0, text=text)
    return bytes(document.output())


ENCLOSURES = {
    "letter.docx": zipped({"[Content_Types].xml": b"", "word/document.xml": b"<w:t>%b</w:t>" % NOTE}),
    "a.pdf": pdf(NOTE.decode()),
    "damaged letter.pdf": b"%PDF-1.4",
    "short.pdf": pdf("Hudson Bank statement\nOpening balance 100.00\nClosing balance 90.00"),
    "notes.txt": bank_csv([("03/04/2026", "-4.50", "Coffee")]),
    "cut.txt": b"OFXHEADER:100\n<OFX><SIGNONMSGSRSV1>",
    "may.txt": b"Statement for May\n" + b"May 4 Blue Door Coffee 4.50\n" * 5,
}


def test_only_a_note_is_skipped_and_never_what_may_be_a_statement():
    assert {each.file for each in unpack(zipped(ENCLOSURES))[1].skipped} == {
        "sent/letter.docx",
        "sent/a.pdf",
    }


REFUSED = {
    "expands to more than": lambda: zipped({"big.csv": b"0" * 30_000_000}),
    "more than 1,000 files": lambda: zipped(dict.fromkeys(map(str, range(1001)), b"")),
    "nested more than 3 deep": lambda: zipped({"a": zipped({"b": zipped({"c": zipped({"d": MAY})})})}),
    "unusual method": lambda: zipped({"may": MAY}, zipfile.ZIP_BZIP2),
    "damaged or cut off": lambda: zipped({"may": MAY})[:-30],
    "e-mail is cut off": lambda: mail({"may": MAY}).as_bytes()[:-100],
    "several e-mails": lambda: (b"From a@example.com Mon\n" + mail({"may": MAY}).as_bytes() + b"\n") * 2,
    "no bank file inside": lambda: mail({}).as_bytes(),
    "evidence bundle": lambda: zipped({"bankdedup-evidence.json": b"{}"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_opened_whole_is_refused(cause):
    contents, outcome = unpack(REFUSED[cause]())
    assert (contents, [cause in each.cause for each in outcome.refusals]) == ({}, [True])


@pytest.mark.parametrize(
    "content", [zipped({"a": MAY, "b.txt": NOTE}), mail({"a": MAY}).as_bytes()], ids=["zip", "mail"]
)
def test_a_damaged_container_gives_files_or_a_refusal(content):
    for seed in range(200):
        contents, outcome = unpack(mutate(content, random.Random(seed)))
        assert bool(contents) != bool(outcome.refusals), seed
