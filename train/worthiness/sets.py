"""The public check-worthiness sets and a user's own rows, read into one form."""

import json
import random
import tomllib
import zlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from factcheck.errors import InputError
from factcheck.options import Genre, Language
from factcheck.sources.source import Source
from factcheck.text.context import Context
from factcheck.text.document import read_document
from factcheck.worthiness.ensemble import Passage
from train.files import held_out, json_lines, table

NOISY_WEIGHT = 0.5
BORROWED_WEIGHT = 0.5
SPEECH_LABELS = Path(__file__).with_name("speech.toml")


@dataclass(frozen=True)
class Row:
    passage: Passage
    worthy: bool
    genre: Genre
    weight: float = 1.0
    borrowed: bool = False  # from the other language, whose labellers drew the line elsewhere


@dataclass(frozen=True)
class Splits:
    train: list[Row]  # trains the members
    blend: list[Row]  # unseen by the members, so the fusion learns how far to trust each
    dev: dict[str, list[Row]]  # stops training, calibrates, and sets thresholds

    @property
    def native(self) -> list[Row]:
        return [row for row in self.train if not row.borrowed]


def _sentences(path: Path, language: Language) -> list[str]:
    text = path.read_text(encoding="utf-8", errors="replace")
    return [sentence.text for sentence in read_document(Source(text), language=language, genre=Genre.DEBATE).sentences]


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


@cache
def _preceding(debates: tuple[Path, ...]) -> dict[str, list[str]]:
    """For each sentence of some transcripts, the two before it, nearest first."""
    found: dict[str, list[str]] = {}
    for path in debates:
        spoken = ["", "", *_sentences(path, Language.EN)]
        for before_previous, previous, text in zip(spoken, spoken[1:], spoken[2:], strict=False):
            found.setdefault(_key(text), [previous, before_previous])
    return found


def debates(data: Path, part: str) -> list[Row]:
    """CheckThat! 2023 English, with the true preceding sentences. Training rows take the cleaner labels."""
    folder = data / "worthiness/claimbuster"
    debates_2020 = tuple(sorted((data / "samples").glob("en_2020-*_speaker_colon.txt")))
    origins: dict[str, tuple[Path, ...]] = {}
    if part != "test_gold":
        for row in table(folder / "crowdsourced.csv") + table(folder / "groundtruth.csv"):
            origins[row["Sentence_id"]] = (folder / "debate_transcripts" / row["File_id"],)
    cleaner = {str(row["sentence_id"]): bool(row["label"]) for row in json.loads((folder / "3xNCS.json").read_bytes())}
    rows = []
    for row in table(data / f"worthiness/ct23_en/CT23_1B_checkworthy_english_{part}.tsv"):
        number, worthy, weight = row["Sentence_id"], row["class_label"] == "Yes", 1.0
        if part == "train":
            worthy, weight = cleaner.get(number, worthy), 1.0 if number in cleaner else NOISY_WEIGHT
        before = _preceding(origins.get(number, debates_2020)).get(_key(row["Text"]), [])
        rows.append(Row(Passage(row["Text"], *before), worthy, Genre.DEBATE, weight))
    return rows


def _tweets(path: Path, label: str = "class_label") -> list[Row]:
    return [Row(Passage(row["tweet_text"]), row[label] in ("1", "Yes"), Genre.TWEETS) for row in table(path)]


def english_tweets(data: Path, part: str) -> list[Row]:
    return _tweets(data / f"worthiness/ct22_en/CT22_english_1A_checkworthy_{part}.tsv")


def spanish_2023(data: Path, part: str) -> list[Row]:
    return _tweets(data / f"worthiness/ct23_es/CT23_1B_checkworthy_spanish_{part}.tsv")


def fingerprint(text: str) -> str:
    return f"{zlib.crc32(_key(text).encode()):08x}"


def spanish_speech(data: Path) -> list[Row]:
    """A speech and a debate from the samples, model-labelled. Sentences that have no label are left out."""
    rows = {}
    for name, listed in tomllib.loads(SPEECH_LABELS.read_text(encoding="utf-8")).items():
        labels = {mark: kind == "worthy" for kind, marks in listed.items() for mark in marks.split()}
        for sentence in read_document(Source.from_file(data / "samples" / name), language=Language.ES).sentences:
            if (mark := fingerprint(sentence.text)) in labels:
                rows[mark] = Row(Passage(sentence.text), labels[mark], Genre.DEBATE)
    return list(rows.values())


def _cut(rows: list[Row], share: float) -> tuple[list[Row], list[Row]]:
    held = [held_out(row.passage.text, share) for row in rows]
    return [r for r, out in zip(rows, held, strict=True) if not out], [
        r for r, out in zip(rows, held, strict=True) if out
    ]


def english(data: Path, rng: random.Random) -> Splits:
    """A share of the rows lose their context, as a lone claim has none."""
    rows = [replace(r, passage=Passage(r.passage.text)) if rng.random() < 0.25 else r for r in debates(data, "train")]
    train, blend = _cut(rows + english_tweets(data, "train"), 0.12)
    more, dev = _cut(debates(data, "dev"), 0.5)
    tweets = english_tweets(data, "dev") + english_tweets(data, "dev_test")
    return Splits(
        train, blend + more, {"debates": dev, "debates, expert labels": debates(data, "dev_test"), "tweets": tweets}
    )


def spanish(data: Path, rng: random.Random) -> Splits:
    """No public set labels Spanish speech. Ours is small, so sentences of tweets and English debates stand in too."""
    corrected = [
        row
        for part in ("train", "dev", "test_goldstandard")
        for row in _tweets(data / f"worthiness/ct21_es/dataset_{part}.tsv", "check-worthiness")
    ]
    lab_2022 = data / "worthiness/ct22_es"
    later = _tweets(lab_2022 / "CT22_spanish_1A_checkworthy_dev.tsv") + spanish_2023(data, "dev_test")
    dev = _tweets(lab_2022 / "CT22_spanish_1A_checkworthy_dev_test.tsv")
    in_dev = {row.passage for row in dev}
    train, blend = _cut([row for row in dict.fromkeys(corrected + later) if row.passage not in in_dev], 0.2)
    spoken = []
    for row in train:
        if not row.worthy and rng.random() < 0.15:
            parts = read_document(Source(row.passage.text), language=Language.ES, genre=Genre.DOCUMENT).sentences
            if len(parts) > 1:
                spoken.append(Row(Passage(rng.choice(parts).text), False, Genre.DEBATE))
    sure = [row for row in debates(data, "train") if row.weight == 1]
    borrowed = [replace(row, weight=BORROWED_WEIGHT, borrowed=True) for row in rng.sample(sure, 3000)]
    speech, speech_dev = _cut(spanish_speech(data), 0.5)
    train += spoken + speech[::4] + speech[1::4] + speech[2::4] + borrowed
    return Splits(train, blend + speech[3::4], {"tweets": dev, "speech, model-labelled": speech_dev})


def public(data: Path, language: Language, seed: int) -> Splits:
    return (english if language is Language.EN else spanish)(data, random.Random(seed))


def read_own(path: Path) -> list[Row]:
    """JSON Lines of `claim` and `worthy`, such as an annotation export. Unanswered rows are counted and left out."""
    lines, rows = json_lines(path), []
    for number, line in enumerate(lines, 1):
        if line.get("worthy") is None:
            continue
        if not isinstance(line["worthy"], bool) or not isinstance(line.get("claim"), str):
            raise InputError(f"{path}, row {number}: `claim` must be text, and `worthy` true, false or null.")
        passage = Passage(
            line["claim"], *Context.parse(line.get("context"), Language(line.get("language") or "en")).before
        )
        rows.append(Row(passage, line["worthy"], Genre(line.get("genre") or Genre.DOCUMENT)))
    print(f"{path.name}: {len(rows)} rows; {len(lines) - len(rows)} without a worthiness answer left out")
    return rows


def with_own(splits: Splits | None, own: list[Row], seed: int) -> Splits:
    """Every fifth row of each class goes to dev, and every fifth to the blend."""
    rows = sorted(random.Random(seed).sample(own, len(own)), key=lambda row: row.worthy)
    worthy = sum(row.worthy for row in rows)
    if not splits and min(worthy, len(rows) - worthy) < 1:
        raise InputError("Training needs rows that are worth checking and rows that are not.")
    splits = splits or Splits([], [], {})
    train, blend, dev = rows[2::5] + rows[3::5] + rows[4::5], rows[1::5], rows[::5]
    return Splits(splits.train + train, splits.blend + blend, splits.dev | ({"own": dev} if dev else {}))
