from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from factcheck import InputError, read_rows
from factcheck.batch.rows import Row, read_table

FIXTURES = Path(__file__).parents[1] / "fixtures"
CLEAN = 'id,claim,source,language\n007,"Cerró, en 1950.","Abrió en 1871.\nCerró; “ayer”.",es\n8,It closed.,,\n'
ROWS = [
    Row(id="007", claim="Cerró, en 1950.", sources=("Abrió en 1871.\nCerró; “ayer”.",), language="es"),
    Row(id="8", claim="It closed."),
]


def unplaced(rows):
    return [replace(row, sheet=None, row=None) for row in rows]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(path)
    return book


@pytest.fixture
def rows(tmp_path):
    def read(content, name="claims.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_rows(tmp_path / name))

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace("Cerró; en", "Cerró, en"),
        CLEAN.replace(",", "\t").replace("Cerró\t", "Cerró,").encode("utf-16"),
        CLEAN.replace("id,claim,source,language", ' ID , "Claim",SOURCE ,Language').replace(",es", ",ES "),
        "Claims to check, March\n\n,,,\n" + CLEAN + "\n,,,\n",
        "Claim\n" + CLEAN,
        "sep=,\n" + CLEAN + "id,claim,source,language\n",
    ],
)
def test_a_table_as_people_save_it_reads_as_a_clean_one(rows, content):
    assert unplaced(rows(content)) == ROWS


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Claims"], [], [None, "ID", "Claim ", "Source", "Language"]):
        sheet.append(row)
    sheet.append([None, "007", ROWS[0].claim, ROWS[0].sources[0], "es"])
    sheet.append([None, 8.0, "It closed."])
    book.save(tmp_path / "claims.xlsx")
    assert unplaced(read_rows(tmp_path / "claims.xlsx")) == ROWS


def test_json_lines_keep_their_ids_and_a_bad_line_costs_only_itself(rows):
    lines = [
        '{"id": 1, "Claim": "A\u2028B.", "sources": [" One.", "Two."], "genre": "debate", "context": "Ana: Hi."}',
        "",
        "{broken",
        "[1]",
        '{"id": "b", "claim": 5}',
        '{"id": "c", "claim": "C.", "language": "fr"}',
        '{"id": "d", "claim": "D.", "sources": [{"path": "notes.txt"}]}',
        '{"id": "e", "claim": "\\ud83d"}',
        '{"claim": "F.", "source": "Three.", "language": NaN}',
    ]
    first, *bad, last = rows("\n".join(lines), "claims.jsonl")
    assert first == Row(id=1, claim="A\u2028B.", sources=(" One.", "Two."), genre="debate", context="Ana: Hi.", row=1)
    assert [(row.id, row.row) for row in bad if row.error] == list(zip([None, None, *"bcde"], range(3, 9), strict=True))
    assert last == Row(claim="F.", sources=("Three.",), row=9)


def test_a_bad_row_costs_only_itself(rows):
    found = rows('id,claim,source\n1,"Open quote,x\n2,Fine.,y\n3,Too, many,cells\n4,,z\n5,"Never" he said,w\n')
    assert [row.claim for row in found] == ['"Open quote', "Fine.", "Too", "", '"Never" he said']
    assert "quotation mark" in found[0].error
    assert "more cells" in found[2].error
    assert (found[3].id, found[3].error) == ("4", 'Row 5: The "claim" is empty or missing.')


def test_one_column_needs_no_quotes(rows):
    assert [row.claim for row in rows('claim\nYes, it closed; truly.\n"No, it did not."\n')] == [
        "Yes, it closed; truly.",
        "No, it did not.",
    ]


def test_several_source_columns_and_a_long_cell(rows):
    [row] = rows(f"claim,Source 1,source_2\nA.,{'x' * 200_000},y\n")
    assert row.sources == ("x" * 200_000, "y")


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("My list\nid;statement;url\n1;A, b, c, d, e.;x\n", "a.csv", 'Columns found: "id", "statement", "url"'),
        ("", "a.csv", "a.csv is empty"),
        ('{"id": 1, "text": "A."}', "a.jsonl", 'Fields found: "id", "text"'),
        ('[\n{\n"claim": "A."\n}\n]', "a.json", "not JSON Lines"),
        ("claim", "a.xlsx", "damaged"),
        ("claim", "a.pdf", "not a table"),
        pytest.param("claim,source\n" + "," * 200_000, "a.csv", "row 2: it has more cells than", id="wide"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(rows, content, name, message):
    with pytest.raises(InputError, match=message):
        rows(content, name)


def test_a_row_is_numbered_as_a_spreadsheet_shows_it(tmp_path):
    path = tmp_path / "claims.csv"
    path.write_text('claim,source\nIt closed.,"One line.\nAnother.\nA third."\n,Only a source.\n', encoding="utf-8")
    assert list(read_rows(path))[1].error.startswith("Row 3:")


def test_a_failed_row_keeps_its_claim_its_place_and_the_users_columns(tmp_path):
    header = ["Claim", "Source text", "Evidence", "Language", "Notes", "Notes"]
    workbook(
        path := tmp_path / "claims.xlsx",
        Readme=[["Read me first"]],
        March=[["Claims"], header, ["It closed.", "One.", "Two.", "English", "a", "b", "aside"]],
        April=[header, ["It opened.", "One.", None, "French", "c"]],
    )
    table = read_table(path)
    good, bad = table.rows
    assert (good.sheet, good.row, good.sources, good.error) == ("March", 3, ("One.", "Two."), None)
    assert good.columns == {"Notes": "a", "Notes (2)": "b", "column 7": "aside"}
    assert (bad.sheet, bad.row, bad.claim, bad.columns["Notes"]) == ("April", 2, "It opened.", "c")
    assert bad.error.startswith('Sheet "April", row 2: Unknown language')
    assert table.used == {"Claim": "claim", "Source text": "source", "Evidence": "source", "Language": "language"}
    assert (table.unused, table.sheets_left_out) == (["Notes", "Notes (2)", "column 7"], ["Readme"])


@pytest.mark.parametrize(
    ("name", "code"), [("English", "en"), ("en-US", "en"), ("English (UK)", "en"), ("es_419", "es"), ("Español", "es")]
)
def test_a_language_is_known_by_its_name_or_its_tag(rows, name, code):
    assert rows(f"claim,language\nA.,{name}\n")[0].language == code


def test_headers_may_be_spanish_if_the_claims_header_is(rows):
    [row] = rows("Afirmación;Fuente 1;Source;Idioma\nCerró.;Uno.;Dos.;español\n")
    assert (row.claim, row.sources, row.language) == ("Cerró.", ("Uno.", "Dos."), "es")
    assert rows("claim,fuente\nA.,Ana Ruiz\n")[0].columns == {"fuente": "Ana Ruiz"}


def test_evidence_that_is_not_text_is_passed_on(rows):
    [row] = rows('{"claim": "A.", "sources": ["B."], "evidence": [{"start": 0}], "n": 1e999}', "export.jsonl")
    assert (row.error, row.sources, row.columns) == (None, ("B.",), {"evidence": [{"start": 0}], "n": None})


@pytest.mark.parametrize(
    ("cell", "links"),
    [
        (" https://example.org/a.pdf ", ["https://example.org/a.pdf"]),
        ("www.example.org", ["https://www.example.org"]),
        ("example.org/story.html", ["https://example.org/story.html"]),
        ("<http://example.org/a>;\n- http://example.org/b", ["http://example.org/a", "http://example.org/b"]),
        ("[The story](https://example.org/a)", ["https://example.org/a"]),
        ("It closed, says https://example.org/a", []),
        ("3.5", []),
        ("U.S.", []),
    ],
)
def test_a_source_that_is_only_links_is_never_text(rows, cell, links):
    [row] = rows(f'claim,source\nA.,"{cell}"\n')
    assert (list(row.links), bool(row.error), row.sources) == (links, bool(links), () if links else (cell,))


@pytest.mark.parametrize(
    ("cell", "error"),
    [("report.pdf", "name of a file"), ("#REF!", "formula that failed"), ("=LOOKUP(A1)", "no stored value")],
)
def test_a_source_that_stands_for_something_else_is_an_error(rows, cell, error):
    [row] = rows(f"claim,source\nA.,{cell}\n")
    assert error in row.error
    assert not row.links


def test_a_workbooks_formulas_links_and_merges(tmp_path):
    cells = [
        ["claim", "source", "length"],
        ["A.", '="It " & A2'],
        ["=A2"],
        ["C.", "The story", "=LEN(A4)"],
        ["D.", '=HYPERLINK("https://example.org/d", "The story")'],
        ["E.", "It closed in 1962.", "=LEN(A6)"],
        ["F."],
        ["G."],
    ]
    book = workbook(path := tmp_path / "claims.xlsx", Claims=cells)
    book["Claims"]["B4"].hyperlink = book["Claims"]["B6"].hyperlink = "https://example.org/c"
    book["Claims"].merge_cells("B6:B7")
    book.save(path)
    source, claim, *rest = read_rows(path)
    assert '"source" is a formula with no stored value' in source.error
    assert '"claim" is a formula with no stored value' in claim.error
    assert [(row.links, row.sources, bool(row.error)) for row in rest] == [
        (("https://example.org/c",), (), True),
        (("https://example.org/d",), (), True),
        ((), ("It closed in 1962.",), False),
        ((), ("It closed in 1962.",), False),
        ((), (), False),
    ]


def test_a_cell_is_read_as_the_workbook_shows_it():
    assert next(read_rows(FIXTURES / "batch-percent.xlsx")).sources[1] == "47.5%"


def test_an_open_quote_that_a_stray_one_closes_swallows_no_row():
    found = list(read_rows(FIXTURES / "batch-open-quote.csv"))
    assert [(row.id, bool(row.error)) for row in found] == list(zip("12345", [1, 0, 0, 1, 0], strict=True))
    assert found[0].error.startswith("Row 2: A quotation mark is not closed.")
    assert found[2].claim == 'The pipe is 12"'


@pytest.mark.parametrize(
    "table",
    [
        'claim,source\nIt closed in 1950.,"It closed.\nThe pipe is long.,It is 12"\n',
        'id, claim, source\n1, "It closed in 1950., It closed.\n2, The pipe is 12", It is long.\n',
        'claim;source\n"Yes, it closed in 1950.;It closed.\nThe pipe is 12";It is long.\n',
    ],
)
def test_other_open_quotes(rows, table):
    assert [bool(row.error) for row in rows(table)] == [True, False]


@pytest.mark.parametrize(
    "source",
    ["One.\nIn that year, it closed.", "One.\nThe mill employed 1,200 people.", "Jobs:\nTarnby,310\nOakmere,45"],
)
def test_a_cell_of_several_lines_is_no_open_quote(rows, source):
    assert [row.sources for row in rows(f'claim,source\nIt closed.,"{source}"\n')] == [(source,)]
