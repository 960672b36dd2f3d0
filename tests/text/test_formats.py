"""Each format reads as a person sees it."""

import datetime
import io
import zipfile
import zlib
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
from docx.oxml import parse_xml

from factcheck import InputError, Source
from factcheck.sources.files import read_bytes
from factcheck.sources.formats.html import read_html
from factcheck.sources.formats.number_formats import format_value
from factcheck.text.document import read_document

FILES = Path(__file__).parents[1] / "fixtures" / "files"
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(data, name):
    """The sentences as the models read them."""
    source = Source.from_bytes(data.encode() if isinstance(data, str) else data, name)
    return [s.written or s.text for s in read_document(source, language="en").sentences]


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_parts(data, parts):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return zipped({name: archive.read(name) for name in archive.namelist()} | parts)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("pdf-superscript.pdf", "The number of households flooded in Tarnby was 310[4] according to the council."),
        ("pdf-table-drawn-by-column.pdf", "Town: Oakmere; Jobs lost: 45; Year: 2020."),
        ("pdf-columns-drawn-by-row.pdf", "lost its licence in March and dismissed forty nurses before the summer."),
        (
            "pdf-line-numbers.pdf",
            "was given to children in nine districts, and admissions to hospital fell by a third.",
        ),
        ("pdf-sentence-over-footnote.pdf", "found no evidence that the river had been polluted by the tannery."),
        ("pdf-sentence-over-footnote.pdf", "[1] The visits were announced a week ahead."),
        ("html-rowspan.html", "Town: Oakmere; Year: 2021; Deaths: 27."),
        ("html-infobox.html", "Founders: Ana Ruiz, Tom Bell."),
        ("html-infobox.html", "Headquarters: Quay Road, Tarnby, U.K."),
        ("html-list-of-links.html", "- Tom Bell"),
        ("html-standfirst.html", "Harbour debt reaches $9 million"),
        ("html-standfirst.html", "The council will borrow again in May, its treasurer says."),
        ("docx-strict.docx", "The lease runs until June 2031."),
        ("mail.eml", "The council’s new depot, which opened beside the harbour, cost £450,000 to build."),
        ("tweets-stray-byte.csv", "“Rents rose by 12%\ufffd says the council"),
    ],
)
def test_files_that_are_easy_to_misread(name, sentence):
    assert any(sentence in found for found in read((FILES / name).read_bytes(), name))


def test_a_stray_byte_in_a_windows_file_costs_one_character():
    assert read("El año costó 5 €".encode("cp1252") + b"\x9d.", "a.txt") == ["El año costó 5 €\ufffd."]


def test_word_text_as_it_is_shown():
    document = docx.Document()
    document.add_heading("Fines", 0)
    paragraph = document.add_paragraph("It is ")
    paragraph.add_run("not ").font.hidden = True
    paragraph.add_run("$40 ").font.strike = True
    paragraph.add_run("$90 ").font.strike = False
    paragraph.add_run("for 10")
    paragraph.add_run("6").font.superscript = True
    paragraph.add_run(" cells.")
    paragraph._p.append(parse_xml(f'<w:r {W}><w:footnoteReference w:id="7"/></w:r>'))
    for town in ("Selwick", "Tarnby"):
        document.add_paragraph(town, "List Number")
    note = f'<w:footnotes {W}><w:footnote w:id="7"><w:p><w:r><w:t>By law.</w:t></w:r></w:p></w:footnote></w:footnotes>'
    assert Source.from_bytes(with_parts(saved(document), {"word/footnotes.xml": note}), "a.docx").text.split(
        "\n\n"
    ) == [
        "# Fines",
        "It is $90 for 10^6 cells.[1]",
        "1. Selwick",
        "2. Tarnby",
        "[1] By law.",
    ]


def test_a_word_table_keeps_merged_and_empty_cells():
    document = docx.Document()
    table = document.add_table(4, 3)
    for row, cells in zip(table.rows, ["Town,Toll,", ",Deaths,Injuries", "Tarnby,,14", ",3,"], strict=True):
        for cell, text in zip(row.cells, cells.split(","), strict=True):
            cell.text = text
    for first, last in [((0, 0), (1, 0)), ((0, 1), (0, 2)), ((2, 0), (3, 0))]:
        table.cell(*first).merge(table.cell(*last))
    assert read(saved(document), "a.docx")[1:] == ["Town: Tarnby; Toll Injuries: 14.", "Town: Tarnby; Toll Deaths: 3."]


def test_a_word_table_of_speakers_is_a_transcript():
    document = docx.Document()
    cells = ["Speaker", "Text", "Ana Ruiz", "Rents rose.", "Tom Bell", "They fell."]
    for cell, text in zip(document.add_table(3, 2)._cells, cells, strict=True):
        cell.text = text
    found = read_document(Source.from_bytes(saved(document), "a.docx")).sentences
    assert [(s.speaker, s.text) for s in found] == [("Ana Ruiz", "Rents rose."), ("Tom Bell", "They fell.")]


def test_whole_texts_in_cells_are_cut_into_sentences():
    assert read(f"Town,Year,Story\nAsh,2020,{'The mill closed. ' * 40}It burned.", "a.csv")[-1] == "It burned."


def test_an_email_with_other_line_ends():
    data = (FILES / "mail.eml").read_bytes()
    assert read(data.replace(b"\n", b" \r"), "a.eml") == read(data, "a.eml")


def test_html_leaves_out_what_is_hidden_or_struck():
    page = (
        "<style>.c1{text-decoration:line-through} @media print{.c2{display:none}}</style><p>It is <del>$40</del>"
        "<span class=c1>$50</span><span hidden>not</span><b style='display: none'>never</b> <span class=c2>$90</span>"
        " for 10<sup>−3</sup> m<sup>2</sup> on the 3<sup>rd</sup>.</p><ol start=4><li><p>Ash<li>Elm</ol>"
    )
    assert read(page, "a.html") == ["It is $90 for 0.001 m² on the 3rd.", "4. Ash", "5. Elm"]


def test_accounts_with_signs_and_spacers_in_cells_of_their_own():
    page = (
        "<table><caption>Profit</caption><tr><td><td colspan=2>2021<td><td colspan=2>2020<td>"
        "<tr><td>North<td>$<td>1,200<td><td>$<td>(300<td>)<tr><td>South<td><td>5<td><td><td>6<td></table>"
    )
    assert read(page, "a.html")[2:] == ["North; 2021: $1,200; 2020: $(300).", "South; 2021: 5; 2020: 6."]


def test_a_fact_check_keeps_its_rating_date_and_publisher_and_a_link_is_named_by_its_title():
    page = b"""<meta property="og:site_name" content="Post"><script type="application/ld+json">{"@graph": [{
        "claimReviewed": "The port closed.", "reviewRating": {"alternateName": "False"},
        "datePublished": "2021-03-04T10:00:00Z"}]}</script><h1>Did the port close?</h1><p>It did not.</p>"""
    source = read_bytes(page, "post.example/port", ".html")
    assert source.text == "# Did the port close?\n\nClaim: The port closed.\n\nRating: False\n\nIt did not."
    assert (source.name, source.date, source.publisher) == ("Did the port close?", "2021-03-04", "Post")


def test_headings_can_be_locations():
    source = read_html(
        "<h1>Mill</h1><p>It is old.<h2>History</h2><table><tr><th>Built<td>1871</table>", "a", sections=True
    )
    assert [s.location for s in read_document(source).sentences] == [None, None, "§ History", "§ History"]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.475, "0.0%", "47.5%"),
        (0.1 + 0.2, "General", "0.3"),
        (2.675, "0.00", "2.68"),
        (-1234.5, '"$"#,##0.00', "-$1,234.50"),
        (-81, '_(* #,##0_);_(* \\(#,##0\\);_(* "—"_);_(@_)', "(81)"),
        (0, '_(* #,##0_);_(* \\(#,##0\\);_(* "—"_);_(@_)', "—"),
        (-5, "0;[Red]0", "-5"),
        (1_250_000, '0.0,,"m"', "1.3m"),
        (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
        (501, "00000", "00501"),
        (12300, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1.5"),
        (1234567890123456789, "General", "1234567890123456789"),
        (datetime.datetime(2021, 3, 4), "mm-dd-yy", "2021-03-04"),
        (datetime.datetime(2021, 3, 1), "mmm-yy", "Mar-2021"),
        (datetime.datetime(2021, 3, 4, 9, 5), "m/d/yy h:mm", "2021-03-04 09:05"),
    ],
)
def test_a_value_as_the_sheet_shows_it(value, code, text):
    assert format_value(value, code) == text


def test_a_sheet_with_titles_merged_headers_hidden_cells_and_two_tables():
    book = openpyxl.Workbook()
    sheet = book.active
    for row in [
        ["Turnout"],
        [],
        ["Town", "Share", None, "Draft"],
        [None, 2020, 2021],
        ["Tarnby", 0.475, 0.5, 9],
        ["Selwick", 1, 2],
        [],
        ["Seats"],
        ["Party", "Won"],
        ["Green", 4],
    ]:
        sheet.append(row)
    sheet["B5"].number_format = sheet["C5"].number_format = "0.0%"
    sheet.merge_cells("B3:C3")
    sheet.column_dimensions["D"].hidden = sheet.row_dimensions[6].hidden = True
    found = read_document(Source.from_bytes(saved(book), "a.xlsx")).sentences
    assert [(s.location, s.heading, s.written) for s in found if s.kind == "row"] == [
        ("Sheet", "Turnout", "Town: Tarnby; Share 2020: 47.5%; Share 2021: 50.0%."),
        ("Sheet", "Seats", "Party: Green; Won: 4."),
    ]


@pytest.mark.parametrize(
    "table",
    [
        'Town,Rate\nTarnby,"4,5"\nOakmere,3\n',
        "Rates, by town\n\nTown;Rate\nTarnby;4,5\n\nOakmere;3\n",
        "sep=;\nTown;Rate\nTarnby;4,5\nOakmere;3\n;\n",
        'Source,ONS\nUpdated,May\nTown,Rate,Note\nTarnby,"4,5",\nOakmere,3,\n',
        "Town\tRate\nTarnby\t4,5\nOakmere\t3",
    ],
)
def test_a_csv_of_figures_is_a_table(table):
    assert read(table, "a.csv")[-2:] == ["Town: Tarnby; Rate: 4,5.", "Town: Oakmere; Rate: 3."]


def test_a_pdf_table_goes_on_over_the_page_under_its_headers(make_pdf):
    def cells(y, *texts):
        return [(y, text, 72 + 110 * i) for i, text in enumerate(texts) if text]

    first = [*cells(600, "Town", "Deaths", "Injuries"), *cells(586, "Tarnby", "", "14"), *cells(572, "Ash", "1", "2")]
    second = [*cells(586, "Elm", "3", "4"), *cells(572, "Oak", "5", "6")]
    found = read_document(Source.from_bytes(make_pdf([first, second]), "a.pdf")).sentences
    assert [(s.location, s.written) for s in (found[1], found[-1])] == [
        ("p. 1", "Town: Tarnby; Injuries: 14."),
        ("p. 2", "Town: Oak; Deaths: 5; Injuries: 6."),
    ]


def test_a_pdf_ranking_keeps_its_numbers(make_pdf):
    towns = ["Selwick", "Tarnby", "Oakmere", "Ashby"]
    page = [part for i, town in enumerate(towns) for part in [(600 - 14 * i, str(i + 1), 45), (600 - 14 * i, town, 80)]]
    assert read(make_pdf([page]), "a.pdf") == ["1: Selwick.", "2: Tarnby.", "3: Oakmere.", "4: Ashby."]


def test_a_pdf_loses_struck_words_and_keeps_underlined_ones(make_pdf):
    words = [(600, "The fine is", 72), (600, "$40", 126), (600, "$90.", 148)]
    lines = [(None, "126 603 18.5 .5 re f 148 598 18.5 .5 re f")]
    assert read(make_pdf([words + lines]), "a.pdf") == ["The fine is $90."]


def test_a_pdf_page_set_sideways(make_pdf):
    lines = [(300, "The mill closed in the", 72), (286, "spring of 1950.", 72)]
    page = [(None, "0 1 -1 0 612 0 cm"), *lines[::-1]]
    assert read(make_pdf([page]), "a.pdf") == ["The mill closed in the spring of 1950."]


def test_slides():
    deck = pptx.Presentation()
    for title, is_shown in [("Floods", "1"), ("Draft", "0")]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, "Rain fell."
        slide.element.set("show", is_shown)
    table = deck.slides[0].shapes.add_table(2, 2, 0, 0, 100, 100).table
    for cell, text in zip(table.iter_cells(), ["Town", "Deaths", "Tarnby", "3"], strict=True):
        cell.text = text
    found = read_document(Source.from_bytes(saved(deck), "a.pptx")).sentences
    assert [s.written or s.text for s in found] == [
        "Floods",
        "Rain fell.",
        "| Town | Deaths |",
        "Town: Tarnby; Deaths: 3.",
    ]
    assert {s.location for s in found} == {"slide 1"}


ODT = """<o:document-content xmlns:o="o" xmlns:s="s" xmlns:t="t"><o:automatic-styles>
<s:style s:name="X"><s:text-properties s:text-line-through-style="solid"/></s:style>
<s:style s:name="U"><s:text-properties s:text-position="super 58%"/></s:style></o:automatic-styles><o:body><o:text>
<t:p>It is<t:s/><t:span t:style-name="X">not </t:span>10<t:span t:style-name="U">6</t:span> años.</t:p><t:table>
<t:table-row><t:table-cell><t:p>Town</t:p></t:table-cell><t:table-cell><t:p>Deaths</t:p></t:table-cell></t:table-row>
<t:table-row><t:table-cell><t:p>Tarnby</t:p></t:table-cell><t:table-cell><t:p>3</t:p></t:table-cell></t:table-row>
</t:table></o:text></o:body></o:document-content>"""
EPUB = {
    "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
    "book/a.opf": '<package><item id="a" href="one%201.xhtml"/><itemref idref="a"/></package>',
    "book/one 1.xhtml": """<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body><p>It is&nbsp;<del>not
        </del>10<sup>6</sup> años.</p><table><tr><td>Town</td><td>Deaths</td></tr><tr><td>Tarnby</td><td>3</td></tr>
        </table></body></html>""",
}
RTF = (
    r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}It is {\strike not }\v never \v0 10{\super 6} a\'f1os.\par"
    r"\trowd\cellx9\cellx99 Town\cell Deaths\cell\row\trowd Tarnby\cell 3\cell\row}"
)
MARKDOWN = "It is ~~not~~ 10<sup>6</sup> años.\n\nTown | Deaths\n--|--\nTarnby | 3"
JSON = '["It is 10^6 a\\u00f1os.", [{"Town": "Tarnby", "Deaths": 3}, {"Town": null}]]'


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.odt", zipped({"content.xml": ODT})),
        ("a.epub", zipped(EPUB)),
        ("a.rtf", RTF),
        ("a.md", MARKDOWN),
        ("a.json", JSON),
    ],
    ids=["odt", "epub", "rtf", "md", "json"],
)
def test_other_formats_give_the_same_document(name, data):
    assert read(data, name) == ["It is 1000000 años.", "| Town | Deaths |", "Town: Tarnby; Deaths: 3."]


def test_a_json_value_is_read_with_its_keys():
    record = '{"name": "Mill", "open_hours": {"Monday": "9-5"}, "price": 1.50, "wifi": false, "tags": ["old", "red"]}'
    assert read(record, "a.json") == [
        "name: Mill",
        "open hours, Monday: 9-5",
        "price: 1.50",
        "wifi: false",
        "tags: old, red",
    ]


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        ("<html><body><p>Please enable JavaScript to continue.</p>", "a.html", "paste its text"),
        ("<html><script src=a.js></script><noscript>Sorry.</noscript><div id=app></div>", "a.html", "paste its text"),
        ('<?xml version="1.0"?><feed/>', "a.txt", r"\.xml file"),
        ("let a = 1;", "a.js", r"\.js file"),
        ('Part,Size\nPipe,"3\nTube,12"\nRod,4', "a.csv", "quotation mark"),
        ('{"a": ', "a.json", "not valid JSON"),
        ('Town,Deaths\n"Tarnby,3\nAsh,4', "a.csv", "quotation mark"),
    ],
)
def test_what_would_be_misread_is_refused(data, name, reason):
    with pytest.raises(InputError, match=reason):
        read(data, name)


def test_work_far_beyond_a_files_size_is_refused():
    book = openpyxl.Workbook()
    for row in range(1, 200):
        book.active.cell(row, 16_000, 1)
    lines = b"%PDF-1.4\n1 0 obj\n<< >>\nstream\n" + zlib.compress(b"0 0 m 1 1 l S\n" * 1_000_001, 1)
    for data, name, limit in [
        (zipped({"word/document.xml": "<w:p/>" * 3_000_001}), "a.docx", "XML tags"),
        (lines, "a.pdf", "more shapes"),
        ("," * 2_000_001, "a.csv", "more cells"),
        (saved(book), "a.xlsx", "more cells"),
        ("<table>" + "<tr><td>a<td colspan=999>b" * 11_000, "a.html", "more cells"),
        ("<div>" * 500, "a.html", "nested"),
        ("[" * 100_000, "a.json", "nested"),
    ]:
        with pytest.raises(InputError, match=limit):
            read(data, name)
