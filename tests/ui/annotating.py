"""Queues, exports and key presses for the tests of Annotate."""

import json
from pathlib import Path

from driving import as_json_lines, json_lines
from playwright.sync_api import expect

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERDICTS = {"s": "supported", "r": "refuted", "n": "not_enough_evidence", "c": "conflicting"}

# Writes the database of store_v1.json, which is a dump of one that the page of version 0.1.0 filled.
OLD_STORE = f"""new Promise((resolve, reject) => {{
  const dump = {(FIXTURES / "store_v1.json").read_text(encoding="utf-8")};
  const request = indexedDB.open(dump.name, dump.version);
  request.onupgradeneeded = () => {{
    for (const [name, {{ keyPath, records }}] of Object.entries(dump.stores)) {{
      const store = request.result.createObjectStore(name, {{ keyPath }});
      for (const record of records) store.put(record);
    }}
  }};
  request.onerror = () => reject(request.error);
  request.onsuccess = () => resolve(request.result.close());
}})"""
OLD_EXPORT = json_lines((FIXTURES / "store_v1_export.jsonl").read_text(encoding="utf-8"))  # of that store, by 0.1.0


def queue(size):
    """The first letter of each source is two units long in JavaScript, and one in an export's offsets."""
    sources = (f"𝐀 new depot is by the river. Depot {n} opened in {1900 + n}." for n in range(size))
    return [{"id": n, "claim": f"Depot {n} opened in 1901.", "sources": [text]} for n, text in enumerate(sources)]


def sentence(row, number):
    return {"source": 0, "start": 29, "end": len(row["sources"][0])} if number else {"source": 0, "start": 0, "end": 28}


def year(row, verdict="refuted"):
    return {"start": row["claim"].index("1901"), "end": len(row["claim"]) - 1, "verdict": verdict}


def suggested(row):
    """A row with a suggestion, as an export has it, so that no model need run."""
    odds = {"supported": 0.1, "refuted": 0.8, "not_enough_evidence": 0.1}
    found = {"language": "en", "verdict": "refuted", "probabilities": odds}
    read = sentence(row, 1) | {"text": row["sources"][0][29:], "retrieval": {"score": 1}, "attention": 1}
    suggestion = found | {
        "claim": row["claim"],
        "sources": [found | {"name": f"Source {n + 1}", "url": None} for n in range(len(row["sources"]))],
        "evidence": [read | {"location": None, "speaker": None, "stance": odds}],
        "spans": [year(row) | {"text": "1901", "score": 0.9}],
        "worthiness": {"score": 0.6, "worthy": True, "threshold": 0.5, "ensemble": "features", "components": {}},
        "models": {},
    }
    return row | {"format": 1, "suggestion": suggestion}


def unanswered(rows, name="first"):
    return [suggested(row) | {"annotator": name} for row in rows]


def answered(name, verdicts, worthy, marks, day=1):
    """One letter for each item: its verdict's key, 1 if it is worthy, and the sentence that is marked."""
    return [
        row
        | {"verdict": VERDICTS[verdict], "worthy": flag == "1", "evidence": [sentence(row, int(mark))]}
        | {"sentence_count": 2, "suggestion_visible": True, "answered_at": f"2025-03-0{day}T10:00:00.000Z"}
        for row, verdict, flag, mark in zip(
            unanswered(queue(len(verdicts)), name), verdicts, worthy, marks, strict=True
        )
    ]


def sign(user, name):
    user.field("Your name").fill(name)
    user.page.keyboard.press("Enter")


def begin(user, rows, name="first"):
    sign(user, name)
    user.upload("Load a queue", queue_jsonl=as_json_lines(rows))
    expect_item(user, 1)


def take_in(user, *exports):
    user.upload("Import exports", **{f"export{n}_jsonl": as_json_lines(lines) for n, lines in enumerate(exports)})
    expect(user.find(".fc-busy", "Importing")).to_have_count(0)


def expect_item(user, number):
    expect(user.find(".fc-item-heading")).to_contain_text(f"Item {number} of")


def expect_answered(user, count, total):
    expect(user.find("[data-figure=answered]")).to_contain_text(f" {count} of {total}")


def press(user, keys):
    for key in keys.split():
        user.page.keyboard.press(key)


def export(user):
    return json_lines(user.download("Export JSON Lines"))


def claim_reviews(user):
    return json.loads(user.download("Export ClaimReview"))


def cut_to(new, old):
    """`new` without the fields that `old` lacks, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(new[name], old[name]) for name in new if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new
