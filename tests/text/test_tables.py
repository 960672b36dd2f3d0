import openpyxl
import pytest

from factcheck import InputError, read_rows
from factcheck.batch.rows import Row

CLEAN = 'id,claim,source,language\n007,"Cerró, en 1950.","Abrió en 1871.\nCerró; “ayer”.",es\n8,It closed.,,\n'
ROWS = [
    Row(id="007", claim="Cerró, en 1950.", sources=("Abrió en 1871.\nCerró; “ayer”.",), language="es"),
    Row(id="8", claim="It closed."),
]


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
    assert rows(content) == ROWS


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Claims"], [], [None, "ID", "Claim ", "Source", "Language"]):
        sheet.append(row)
    sheet.append([None, "007", ROWS[0].claim, ROWS[0].sources[0], "es"])
    sheet.append([None, 8.0, "It closed."])
    book.save(tmp_path / "claims.xlsx")
    assert list(read_rows(tmp_path / "claims.xlsx")) == ROWS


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
    assert first == Row(id=1, claim="A\u2028B.", sources=(" One.", "Two."), genre="debate", context="Ana: Hi.")
    assert [(row.id, row.error[:6]) for row in bad] == list(
        zip([None, None, *"bcde"], [f"Line {n}" for n in range(3, 9)], strict=True)
    )
    assert last == Row(claim="F.", sources=("Three.",))


def test_a_bad_row_costs_only_itself(rows):
    found = rows('id,claim,source\n1,"Open quote,x\n2,Fine.,y\n3,Too, many,cells\n4,,z\n5,"Never" he said,w\n')
    assert [row.claim for row in found] == ["", "Fine.", "", "", '"Never" he said']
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
    ],
)
def test_a_table_that_cannot_be_used_says_why(rows, content, name, message):
    with pytest.raises(InputError, match=message):
        rows(content, name)


def test_a_row_is_numbered_as_a_spreadsheet_shows_it(tmp_path):
    path = tmp_path / "claims.csv"
    path.write_text('claim,source\nIt closed.,"One line.\nAnother.\nA third."\n,Only a source.\n', encoding="utf-8")
    assert list(read_rows(path))[1].error.startswith("Row 3:")
