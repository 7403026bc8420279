from email.message import EmailMessage

import pytest

from tests.content.files import SENTENCE, read

SUBJECT = "Décision on the manuscript – major revision"
BODY = f"Kære Anna,\n\n{SENTENCE} {SENTENCE}"


def message(subject=SUBJECT):
    mail = EmailMessage()
    mail["Received"], mail["From"], mail["Subject"] = "from mx.example.org", "Åsa <asa@example.org>", subject
    return mail


@pytest.mark.parametrize("charset", ["utf-8", "latin-1"])
@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
def test_an_email_is_decoded_under_its_subject(transfer, charset):
    (mail := message()).set_content(BODY, charset=charset, cte=transfer)
    text = f"# {SUBJECT}\n\n{BODY}\n\nFrom: Åsa <asa@example.org>"
    assert read(bytes(mail), "a.eml") == ("document", text, "")
    assert read(bytes(mail).replace(b"\n", b"\r\n"), "a.EML")[1] == text


@pytest.mark.parametrize(("plain", "shown"), [("Thin ice.", "Thin ice."), ("", "Thick ice.")])
def test_one_of_two_alternatives_is_read(plain, shown):
    (mail := message()).set_content(plain)
    mail.add_alternative("<style>p {}</style><p>Thick <b>ice</b>.", subtype="html")
    assert read(bytes(mail), "a.eml")[1].split("\n\n")[1:-1] == [shown]


def test_attachments_are_named_and_those_of_text_are_read():
    (mail := message()).set_content("See these.")
    (forwarded := message("Customs")).set_content("The cooler is stuck.", cte="base64")
    mail.add_attachment(bytes(999), "image", "png", filename="kärna.png")
    mail.add_attachment("Core 7 thawed.", filename="log.txt", cte="base64")
    mail.add_attachment(forwarded)
    assert read(bytes(mail), "a.eml")[1].split("\n\n")[1:7] == [
        "See these.",
        "Attachment: kärna.png",
        "Attachment: log.txt",
        "Core 7 thawed.",
        "# Customs",
        "The cooler is stuck.",
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Content-Type: text/plain; charset=unknown-8bit",
        "Content-Type: text/plain; charset=us-ascii",
        "Content-Type: multipart/mixed; boundary=lost",
        'To: "',
        "To: a@[",
        "Date: never",
    ],
)
def test_a_faulty_header_costs_no_text(header):
    assert read(f"Subject: Ice\n{header}\n\n{BODY}", "a.eml")[1].startswith(f"# Ice\n\n{BODY}")


def test_text_without_headers_stays_text():
    assert read(SENTENCE, "a.eml") == ("plain", SENTENCE, "")
