import io
import zipfile
import zlib

import docx
import pytest
from docx.oxml import parse_xml

from factcheck import InputError, Source
from factcheck.text.document import read_document


def sentences(data, name):
    source = Source.from_bytes(data.encode() if isinstance(data, str) else data, name)
    return read_document(source).sentences


def texts(data, name):
    return [sentence.text for sentence in sentences(data, name)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_as_any_system_saves_it(tmp_path, encoding, line_end):
    text = "El año pasado costó 5 €.\n\n“Sí”, dijo.\n"
    (tmp_path / "nota.TXT").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert Source.from_file(tmp_path / "nota.TXT") == Source(text, "nota.TXT")


def test_markdown_loses_its_markup_and_keeps_its_words():
    markdown = (
        "---\nlayout: post\n---\n# The *mill*\nIt [closed](https://example.com) in **1950** & burned.\n\n"
        "- one\n- two\n\n| Year | Looms |\n|---|---|\n| 1900 | 40 |\n\n<script>run()</script>"
    )
    assert texts(markdown, "a.md") == [
        "The mill",
        "It closed in 1950 & burned.",
        "- one",
        "- two",
        "| Year | Looms |",
        "| 1900 | 40 |",
    ]


@pytest.mark.parametrize("paragraphs", [0, 8])
def test_a_page_is_reduced_to_its_article(paragraphs):
    filler = [
        f"In year {n} the weavers met in the yard to talk about their wages and hours." for n in range(paragraphs)
    ]
    page = (
        "<html><head><title>News</title><script>track()</script></head><body><header><a href='/'>Daily</a></header>"
        "<nav><a href='/'>Home</a> <a href='/s'>Sport</a></nav><article><h1>The old mill</h1>"
        f"<p>The mill <b>closed</b> in\n      1950 &amp; burned.</p>{''.join(f'<p>{p}</p>' for p in filler)}"
        "<table><tr><td>Looms</td><td>40</td></tr></table></article><footer>All rights reserved.</footer></body></html>"
    )
    assert texts(page, "a.html") == ["The old mill", "The mill closed in 1950 & burned.", *filler, "| Looms | 40 |"]


@pytest.mark.parametrize("repeats", [1, 10])
def test_a_page_keeps_its_captions_and_every_post(repeats):
    filler = "The council met on Tuesday to discuss the future of the old mill. " * repeats
    page = (
        f"<html><body><div class='navbar'><a href='/'>Home</a></div><article><p>{filler}</p><figure><img src='a.png'>"
        "<figcaption>The mill in 1900.</figcaption></figure></article><article><p>It was <b>sold</b>.</p></article>"
        "<div class='cookie-banner'>We use cookies</div></body></html>"
    )
    found = texts(page, "a.html")
    assert (found[0][:11], found[repeats:]) == ("The council", ["The mill in 1900.", "It was sold."])


def test_a_word_file_reads_with_its_tables_and_tracked_changes():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    paragraph = document.add_paragraph("The mill closed in ")
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph._p.append(parse_xml(f"<w:del {namespace}><w:r><w:delText>1940.</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {namespace}><w:r><w:t>1950.</w:t></w:r></w:ins>"))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Looms", "40"], strict=True):
        cell.text = text
    document.add_paragraph("It is a museum.")
    document.save(file := io.BytesIO())
    assert texts(file.getvalue(), "a.docx") == ["The mill closed in 1950.", "| Looms | 40 |", "It is a museum."]


def test_a_pdf_loses_headers_and_hyphens_and_names_its_pages(make_pdf):
    bodies = [
        [
            "The mill was a well-known sight. The govern-",
            "ment shut it during COVID-",
            "19. Its well-",
            "known owner sold",
        ],
        ["it to a bank. Sales rose 2% that year."],
        ["It is now a museum."],
    ]
    pages = [
        [
            (760, f"Annual report 2020, page {n}"),
            *((700 - 14 * i, line) for i, line in enumerate(body)),
            (30, f"- {n} -"),
        ]
        for n, body in enumerate(bodies, 1)
    ]
    assert [(s.location, s.text) for s in sentences(make_pdf(pages), "a.pdf")] == [
        ("p. 1", "The mill was a well-known sight."),
        ("p. 1", "The government shut it during COVID-19."),
        ("p. 1", "Its well-known owner sold it to a bank."),
        ("p. 2", "Sales rose 2% that year."),
        ("p. 3", "It is now a museum."),
    ]


def test_first_lines_that_differ_only_in_a_figure_are_not_headers(make_pdf):
    lines = [f"Sales rose in {year}." for year in (2019, 2020, 2021)]
    assert texts(make_pdf([[(740, line)] for line in lines]), "a.pdf") == lines


def test_a_figure_or_a_reply_that_happens_to_open_a_page_is_kept(make_pdf):
    openings = ["Yes.", "42", "Yes.", *(f"It was {colour}." for colour in "red tan blue pink grey".split())]
    source = Source.from_bytes(make_pdf([[(715, line)] for line in openings]), "a.pdf")
    assert source.text.split("\n\n") == openings


def test_pdfs_that_cannot_be_read_say_why(make_pdf):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<00> <00>]"
    bomb = b"%PDF-1.4\n1 0 obj\n<< /Filter /FlateDecode >>\nstream\n" + zlib.compress(b" " * 101_000_000, 1)
    for data, reason in [(make_pdf([[]]), "scanned"), (make_pdf([[(700, "Hi")]], lock), "locked"), (bomb, "100 MB")]:
        with pytest.raises(InputError, match=reason):
            Source.from_bytes(data, "a.pdf")


def test_scanned_pages_among_text_are_named(make_pdf):
    pages = [[(500, "The mill closed.")], [(0, None)], [], [(0, None), (30, "4")], [(0, None), (500, "It burned.")]]
    source = Source.from_bytes(make_pdf(pages), "a.pdf")
    assert (source.name, source.text.split()[-1]) == ("a.pdf (not read, as images: p. 2, 4)", "burned.")


def test_an_export_of_tweets():
    export = 'Created At;Username;Text\n2024-03-05;ana;"Rents rose.\n\nParks &amp; ports closed."\n2024-03-06;ben;No.\n'
    assert [(s.speaker, s.location, s.text) for s in sentences(export, "a.csv")] == [
        ("ana", "2024-03-05", "Rents rose.\n\nParks & ports closed."),
        ("ben", "2024-03-06", "No."),
    ]


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        (b"", "a.txt", "a.txt is empty"),
        (b" \n", "a.txt", "no text"),
        (b"<html><script>draw()</script></html>", "a.html", "no text"),
        (b"<html><head></head></html>", "a.html", "no text"),
        (bytes(range(256)), "a.txt", "not text"),
        (b"<feed/>", "a.xml", "a.xml is a .xml file, which cannot be read"),
        (b"not a PDF", "a.pdf", "damaged"),
        (b"not a zip", "a.docx", "damaged"),
        (b"\xd0\xcf\x11\xe0", "a.docx", "locked"),
        (b"year,looms\n1900,1,040", "a.csv", "row 2: it has more cells than the header"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(data, name, reason):
    with pytest.raises(InputError, match=reason):
        Source.from_bytes(data, name)


def test_limits_are_named(tmp_path):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * 101_000_000)
    for data, name, limit in [
        (b"x" * 25_000_001, "a.txt", "25 MB"),
        (b"x" * 2_000_001, "a.txt", "2,000,000 characters"),
        (b"<p>" + b"x" * 2_000_001, "a.html", "2,000,000 characters"),
        (b"<br>" * 300_001, "a.html", "300,000"),
        (bomb.getvalue(), "a.docx", "100 MB"),
    ]:
        with pytest.raises(InputError, match=limit):
            Source.from_bytes(data, name)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: No such file"):
        Source.from_file(tmp_path / "absent.txt")


def test_a_pdf_line_that_wraps_before_a_figure_or_a_name_goes_on(make_pdf):
    body = [
        "When the present council took office in the spring of that year, the old harbour was",
        "in decline, and the firms along the two quays were between them shedding every month",
        "140 jobs. The council then asked for a review of all its spending by the independent",
        "Audit Office.",
    ]
    data = make_pdf([[(700 - 14 * i, line) for i, line in enumerate(body)]])
    first, second = texts(data, "speech.pdf")
    assert first.endswith("every month 140 jobs.")
    assert second.endswith("independent Audit Office.")
