import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from factcheck import InputError, Library
from factcheck.cli import main
from factcheck.library import adding, parts, store
from factcheck.options import MAX_SOURCE_CHARS
from factcheck.text.content import Content, Mark

MILL = "3 May 2021\n\nHarlow Mill closed in 1974, after orders fell."
FERRY = "The Wend ferry carries 40 cars."


def states(outcomes):
    return {outcome.name: outcome.state for outcome in outcomes}


def names(library):
    return [entry.name for entry in library.entries()]


def test_a_second_run_reads_only_what_changed(library, write, monkeypatch):
    folder = write("news/mill.txt", MILL).parent
    write("news/2020/ferry.txt", FERRY)
    write("news/.hidden.txt", "Not this.")
    assert states(library.add(folder)) == {"news/2020/ferry.txt": "added", "news/mill.txt": "added"}
    version = library.version
    with monkeypatch.context() as patch:
        patch.delattr(adding, "load")
        assert set(states(library.add(folder)).values()) == {"unchanged"}
    assert library.version == version

    write("news/2020/ferry.txt", "The Wend bridge replaced the boat.")
    assert states(library.add(folder)) == {"news/2020/ferry.txt": "updated", "news/mill.txt": "unchanged"}
    assert library.version != version
    assert library.search("ferry cars") == []
    assert [source.name for source in library.search("Which bridges replace boats?")] == ["news/2020/ferry.txt"]


def test_a_bad_file_is_listed_with_its_reason_and_keeps_what_was_there(library, write, capsys):
    folder = write("news/mill.txt", MILL).parent
    library.add(folder)
    write("news/mill.txt", "")
    write("news/broken.docx", b"PK\x03\x04 no more")
    write("news/zebra.txt", FERRY)
    assert main(["library", "add", str(library.folder), str(folder), str(folder / "gone.txt")]) == 0
    out, err = capsys.readouterr()
    assert "3 failed, 1 added" in out
    assert all(reason in err for reason in ("broken.docx is damaged", "mill.txt is empty", "Cannot read gone.txt"))
    assert main(["library", "list", str(library.folder)]) == 0
    out, err = capsys.readouterr()
    assert out == "news/mill.txt\t2021-05-03\t1 document\nnews/zebra.txt\t\t1 document\n"
    assert "Format 1, made with sentence-transformers/all-MiniLM-L6-v2" in err


def test_two_files_of_one_name_are_both_kept_and_each_can_be_removed(library, write):
    library.add(write("a/report.txt", MILL), write("b/report.txt", FERRY), write("c/old/x.txt", "Ice.").parent)
    assert names(library) == ["old/x.txt", "report (2).txt", "report.txt"]
    assert library.remove("report.txt") == library.remove("old") == 1
    assert library.search("Harlow Mill closed") == []
    with pytest.raises(InputError, match="no file or folder named 'report'"):
        library.remove("report")
    assert names(library) == ["report (2).txt"]
    assert b"harlow" not in (library.folder / store.FILE).read_bytes().lower()


def test_it_moves_as_one_file_without_its_documents(library, write, tmp_path):
    library.add(write("news/mill.txt", MILL).parent)
    data = (library.folder / store.FILE).read_bytes()
    assert tmp_path.name.encode() not in data
    moved = Library.open(write(f"else where #1/{store.FILE}", data).parent)
    (tmp_path / "copy").mkdir()
    shutil.move(tmp_path / "news", tmp_path / "copy" / "news")
    (found,) = moved.search('Did "Harlow" Mill* close: NEAR(1974) OR -not?', language="en")
    assert (found.name, found.date, found.text) == ("news/mill.txt", "2021-05-03", MILL)
    assert states(moved.add(tmp_path / "copy" / "news")) == {"news/mill.txt": "unchanged"}


def test_searches_go_on_during_an_add_and_a_kill_loses_nothing(library, write):
    library.add(write("mill.txt", MILL))
    halfway = f"""
import pathlib, time
from factcheck.library import store
with store.writing(pathlib.Path({str(library.folder)!r})) as db, store.change(db):
    db.execute("PRAGMA cache_size = 1")
    db.execute("DELETE FROM files")
    print(flush=True)
    time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", halfway], stdout=subprocess.PIPE) as writer:
        try:
            assert writer.stdout.readline()
            assert [source.text for source in library.search("Harlow Mill")] == [MILL]
            with pytest.raises(InputError, match="Another command is changing"):
                library.add(write("ferry.txt", FERRY))
        finally:
            writer.kill()
    library.add(write("ferry.txt", FERRY))
    assert names(library) == ["ferry.txt", "mill.txt"]


def test_a_full_disk_stops_the_add_and_loses_nothing(library, write, monkeypatch):
    library.add(write("mill.txt", MILL))
    writing = store.writing

    @contextmanager
    def with_no_room(folder):
        with writing(folder) as db:
            db.execute("PRAGMA max_page_count = 1")  # the size that it has now
            yield db

    monkeypatch.setattr(store, "writing", with_no_room)
    with pytest.raises(InputError, match="disk is full"):
        library.add(write("mill.txt", FERRY * 20_000))
    assert [source.text for source in library.search("Harlow Mill")] == [MILL]


def test_what_is_no_library_is_refused_with_the_cause(library, write, tmp_path):
    with pytest.raises(InputError, match="no library in"):
        Library.open(tmp_path / "typo")
    with pytest.raises(InputError, match="not a database"):
        Library.open(write(f"other/{store.FILE}", FERRY * 100).parent, create=True)
    with closing(sqlite3.connect(library.folder / store.FILE)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match=r"format 2.*Upgrade"):
        Library.open(library.folder)


def test_a_book_past_the_limit_on_sources_is_searched_by_its_parts(library, write):
    filler = "The committee met again, and nothing was settled.\n\n" * (MAX_SOURCE_CHARS // 50)
    assert states(library.add(write("book.txt", filler + FERRY))) == {"book.txt": "added"}
    (part,) = library.search("The ferry takes 40 cars.")
    assert part.text.endswith(FERRY)
    assert len(part.text) < 2 * parts.PART_CHARS


def test_parts_keep_every_word_its_page_and_whole_tables(monkeypatch):
    pages = [f"Page {n} begins. " + "Word after word. " * 170 + "\n\n" for n in range(1, 12)]
    table = "| Town | Homes |\n" + "".join(f"| Town {n} | {n} |\n" for n in range(1500))
    text = "".join(pages) + table + "\n" + pages[0] * 7
    marks = tuple(Mark(text.index(page), f"p. {n}") for n, page in enumerate(pages, 1))
    cut = list(parts.parts(Content(text, marks=marks)))
    assert "".join(part.text for part in cut) == text
    assert sum(table in part.text for part in cut) == 1
    for n in range(1, 12):
        part = next(part for part in cut if f"Page {n} " in part.text)
        assert Mark(part.text.index(f"Page {n} "), f"p. {n}") in part.marks

    monkeypatch.setattr(parts, "TABLE_CHARS", 12_000)
    with_rows = [part.text for part in parts.parts(Content(text)) if "| Town" in part.text]
    assert len(with_rows) > 1
    assert all("| Town | Homes |\n" in part for part in with_rows)


def test_each_record_of_an_export_is_a_document_and_spanish_endings_are_found(library, write):
    records = [
        {"title": "Mill", "date": "2020-01-31T10:00", "url": "https://example.org/mill", "text": MILL * 12},
        {"id": 7, "text": "Los concejales aprobaron las subvenciones. " * 12},
    ]
    library.add(write("export.jsonl", "\n".join(map(json.dumps, records))))
    (mill,) = library.search("Harlow Mill closed.")
    assert (mill.name, mill.date, mill.url) == ("export.jsonl: Mill", "2020-01-31", "https://example.org/mill")
    assert [source.name for source in library.search("Se aprobó la subvención.")] == ["export.jsonl: 7"]
