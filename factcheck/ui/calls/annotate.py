"""A team's answers, which the browser sends whole each time, and the way out of a frame."""

from dataclasses import asdict
from threading import Event
from typing import Any

from factcheck.annotation.agreement import agreement
from factcheck.annotation.answers import Answer, Item, one_answer_each
from factcheck.annotation.exports import read_line
from factcheck.annotation.merging import merge, team_fields
from factcheck.ui.endpoints import Json, Lane, add_private
from factcheck.ui.worker import Worker

HANDOVER_SECONDS = 60


def check_export(lines: list[tuple[Any, list[int] | None, str]]) -> Json:
    """Each is a line without its sources, their lengths, and its place in its file."""
    for line, lengths, place in lines:
        read_line(line, lengths, place)
    return {}


def update_answers(pairs: list[tuple[Answer, Answer]]) -> Json:
    """For each stored answer and the one that has come: whether that one is newer, and the history of both."""
    found = []
    for stored, come in pairs:
        newest = stored.updated(come)
        found.append({"newer": newest.said != stored.said, **newest.model_dump(mode="json", include={"history"})})
    return {"answers": found}


def compare_answers(items: list[Item]) -> Json:
    items = one_answer_each(items)
    found = agreement(items)
    disputes = [
        {"item": i, "agreed": outcome.judgement.model_dump(mode="json"), "open": outcome.open}
        for i, outcome in enumerate(map(merge, items))
        if outcome.disputed
    ]
    pairs = [{"names": names, "scores": _plain(scores)} for names, scores in found.kappas.items()]
    return {"pairs": pairs, "alphas": found.alphas and _plain(found.alphas), "disputes": disputes}


def _plain(scores: dict[Any, Any]) -> Json:
    return {question: asdict(score) for question, score in scores.items()}


def merge_answers(items: list[Item]) -> Json:
    return {"answers": [team_fields(item) for item in one_answer_each(items)]}


def add(worker: Worker) -> None:
    # A framed page and the tab that it opens share no storage, and the Hub's opener policy keeps them from talking.
    # So the frame's work passes through here. It is held only while the frame's own call lasts.
    offered: dict[str, tuple[Json, Event]] = {}

    def hand_over(ticket: str, part: Json) -> Json:
        taken = Event()
        offered[ticket] = part, taken
        try:
            return {"taken": taken.wait(HANDOVER_SECONDS)}
        finally:
            offered.pop(ticket, None)

    def take_over(ticket: str) -> Json:
        part, taken = offered.pop(ticket, (None, Event()))
        taken.set()
        return {"part": part}

    add_private(Lane.READING, check_export, update_answers, compare_answers, merge_answers, take_over)
    add_private(Lane.NETWORK, hand_over)
