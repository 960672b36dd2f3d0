"""Find the labels that open a transcript's turns, and tell them from speech that has a colon in it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from factcheck.text.asides import ASIDE
from factcheck.text.lines import is_finished, is_open, lines
from factcheck.text.names import WORDS, is_clause, is_heading, is_name, may_be_heading, person, without_brackets

_LONGEST = 260
_TIME = r"[(\[]?(?P<time>\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?)[)\]]?"
_NAME = r"\**(?P<name>(?![\s(\[*#\"“>–—-])(?:[^:()\[\]*?!;]|[(\[](?!\d\d?:)[^()\[\]]{1,80}+[)\]]){1,220}?)\**"
_OPENING = r"[\s\ufeff]{0,20}+(?:>>+ ?|[-–—] ?|#{1,6} (?!.*: [^\W\d]))?+"
_UNSPACED = r"(?<=[A-ZÀ-Ý)]:)(?=[¿¡]|[A-ZÀ-Ý][a-zà-ÿ ])"  # "RUIZ:Good morning"
_WITH_COLON = [
    re.compile(_OPENING + form)
    for form in (
        rf"\[(?P<name>[^\[\]]{{1,80}})\] {_TIME}\s*$",  # [Ana Ruiz] 10:25:04
        rf"{_TIME}:?\s*$",  # a time alone, as copied from a video's transcript
        rf"{_NAME}:?\**\s{{1,8}}(?:[-–|] )?{_TIME}:?\s*$",  # Ana Ruiz: (01:20)
        rf"{_NAME}:? ?(?=[(\[]){_TIME}:?\s",  # Ana Ruiz (01:20): text
        rf"(?:{_TIME}\s{{1,8}}(?:[-–] )?)?{_NAME} ?:\**(?:\s|$|{_UNSPACED})",  # [01:20] RUIZ: text
        rf"{_TIME}\s{{1,8}}(?:[-–] )?{_NAME}(?<![.,])\s*$",  # 00:01:20 Ana Ruiz
        rf"(?=[(\[]|\d\d:\d\d:){_TIME}:?\s",  # [01:20] text
    )
]
_STOPPED = re.compile(rf"\s{{0,20}}+(?P<name>{WORDS.stopped_label})\.[-–—]?\s")
# Forms that other things take too, so that a name must come back to be believed.
_WEAK = re.compile(
    rf"{_OPENING}(?:\[(?P<name>[^\W\d][^\[\]]{{1,40}})\]:?\s|(?P<role>{WORDS.question_or_answer})\.[-–—]?\s"
    r"|(?P<shouted>[A-ZÀ-Ý][A-ZÀ-Ý.' ]{2,40}) ?[-–—]{1,2} )"
)
_HEADING_SIGN = re.compile("#{1,6} ")
_SENTENCE_END = re.compile(r"(?:\d|\b[a-zà-ÿ]{4,30})\. ")
_QUOTES = tuple('"“‘«')
_INSIDE = re.compile(r"(?<=[.!?…)\]—-] )(?=(?P<name>[A-ZÀ-Ý][\w.'’ -]{1,40}+): )")


@dataclass(frozen=True)
class Label:
    """The opening of a turn, which says who speaks next, or when."""

    start: int
    end: int  # `start`, for one that cannot be read: its words then stay in the text
    name: str | None  # None where the speaker goes on, as after a time alone; empty for someone new and unnamed
    time: str | None = None
    is_sure: bool = True  # whether it shows that the text is a transcript


class _Form(Enum):
    USUAL = auto()
    WEAK = auto()
    BARE = auto()  # a name alone on its line


@dataclass(frozen=True)
class _Candidate:
    label: Label  # its name is as written
    form: _Form
    before: str  # the line above; empty at the start of a paragraph
    speech: str  # the rest of its own line


@dataclass(frozen=True)
class _Habits:
    """How this transcript writes its labels."""

    counts: Counter[str]  # by person
    on_every_line: bool
    after_full_stops: bool
    in_capitals: bool
    bare: bool
    first: int  # where its first usual label starts


def find_labels(text: str) -> list[Label]:
    """The labels that the text would have as a transcript, headings such as "Note:" among them."""
    rows = list(lines(text))
    candidates = list(_candidates(text, rows))
    habits = _habits(candidates, sum(bool(text[start:end].strip()) for start, end in rows))
    judged = {label.start: label for candidate in candidates if (label := _judge(candidate, habits))}
    for start, _ in rows:
        label = judged.get(start)
        is_read = label and label.end > start and not is_heading(label.name or "")
        if text.startswith(">>", start) and not is_read:
            judged[start] = Label(start, start + 2, "")
        elif (heading := _HEADING_SIGN.match(text, start)) and not is_read:
            judged[start] = Label(start, heading.end(), "" if label and not label.name else None, is_sure=False)
    labels = [judged[start] for start in sorted(judged)]
    return sorted([*labels, *_inside_lines(text, labels)], key=lambda label: label.start)


def _candidates(text: str, rows: list[tuple[int, int]]) -> Iterator[_Candidate]:
    before, taken, awaits_speech = "", 0, False
    for (start, end), (_, next_end) in zip(rows, [*rows[1:], rows[-1]], strict=True):
        if start >= taken and start < end:
            line = text[start : min(end, start + _LONGEST)].replace("\xa0", " ")
            found = _read_wrapped(line, text[end : min(next_end, start + _LONGEST)]) or _read(line)
            awaited, awaits_speech = awaits_speech, awaits_speech and not line.strip()
            if found and not (awaited and found[1] is _Form.BARE):
                label, form = found
                taken = start + label.end
                label = replace(label, start=start, end=taken)
                speech = line[taken - start :].strip()
                awaits_speech = form is _Form.USUAL and not speech
                yield _Candidate(label, form, before, speech)
        before = text[max(start, taken, end - _LONGEST) : end].strip()


def _read(line: str) -> tuple[Label, _Form] | None:
    if match := _STOPPED.match(line):
        return Label(0, match.end(), match["name"]), _Form.USUAL
    for form in _WITH_COLON if ":" in line else ():
        if match := form.match(line):
            name, time = match.groupdict().get("name"), match.groupdict().get("time")
            name = name and " ".join(name.split()).strip(",")
            if not (name and time and match.start("time") < match.start("name") and is_clause(name)):
                return Label(0, match.end(), name, time), _Form.USUAL
    match = _WEAK.match(line + " ")
    if match and not ASIDE.search(match[0]) and is_name(name := match[match.lastindex or 0].strip()):
        return Label(0, min(match.end(), len(line)), name), _Form.WEAK
    name = line.strip(" \t*#\ufeff")
    if len(line) < _LONGEST / 2 and name[:1].isupper() and name[-1] not in ".,-" and is_name(name):
        return Label(0, len(line), name), _Form.BARE
    return None


def _read_wrapped(line: str, following: str) -> tuple[Label, _Form] | None:
    """A long label that goes on in the next line, or a name with its seat and party under it."""
    if following.strip().startswith("(") and not without_brackets(following.strip()) and not ASIDE.search(following):
        found = _read(line + re.sub(r"\s", " ", following))
        return found if found and found[1] is _Form.BARE else None
    if ":" not in following or ":" in line or not line.strip() or is_finished(line):
        return None
    has_title = "," in line or line.split()[0].lower() in WORDS.articles
    if line.count("(") > line.count(")") or (has_title and (len(line) > 50 or is_open(line.strip().lower()))):
        found = _read(line + re.sub(r"\s", " ", following))
        return found if found and is_name(found[0].name or "") else None
    return None


def _habits(candidates: list[_Candidate], line_count: int) -> _Habits:
    named = [one for one in candidates if one.label.name]
    usual = [one for one in named if one.form is _Form.USUAL and is_name(one.label.name or "")]
    bare = Counter(person(one.label.name or "") for one in named if one.form is _Form.BARE)
    recurring = [count for count in bare.values() if count > 1]
    labelled = [one for one in candidates if one.form is _Form.USUAL]
    return _Habits(
        counts=Counter(person(one.label.name or "") for one in named if not (one.before and is_open(one.before))),
        on_every_line=len(labelled) + sum(not one.speech for one in labelled) >= 0.9 * line_count,
        after_full_stops=sum(bool(one.before) and not is_finished(one.before) for one in usual) <= 1 + len(usual) / 5,
        in_capitals=sum(person(one.label.name or "").isupper() for one in usual) > len(usual) / 2,
        bare=sum(recurring) > len(usual) and sum(recurring) >= bare.total() / 3,
        first=next((one.label.start for one in usual if not is_heading(one.label.name or "")), 0),
    )


def _judge(candidate: _Candidate, habits: _Habits) -> Label | None:
    """The label with its speaker, or with none if it cannot be read. None if it is speech."""
    label, before = candidate.label, candidate.before
    if not label.name or (candidate.form is _Form.USUAL and is_heading(label.name)):
        return label
    name = person(label.name)
    recurs = habits.counts[name] > 1
    named, unread = replace(label, name=name), Label(label.start, label.start, "", label.time, is_sure=False)
    if before and not is_finished(before):
        is_marked = label.time or (habits.in_capitals and name.isupper() and not before.isupper())
        is_inside_sentence = is_open(before) or habits.after_full_stops or not is_name(label.name)
        is_expected = habits.on_every_line and candidate.form is _Form.USUAL and not is_open(before)
        if is_inside_sentence and not (is_marked or is_expected or habits.counts[name] > (not is_open(before))):
            return None
    if candidate.form is _Form.USUAL:
        return _judge_words(candidate, habits, named, unread)
    if is_heading(name) or is_clause(name):
        return None
    if candidate.form is _Form.WEAK:
        return named if recurs else unread
    if habits.bare:
        return named if recurs or " " in name else unread
    if label.start < habits.first:  # a title, or a list of those present
        return None
    if recurs or "(" in label.name:
        return replace(named, is_sure=False)
    return unread if " " in name and not before else None


def _judge_words(candidate: _Candidate, habits: _Habits, named: Label, unread: Label) -> Label | None:
    written, name = candidate.label.name or "", named.name or ""
    words = without_brackets(written).split()
    recurs, is_expected = habits.counts[name] > 1, habits.on_every_line or bool(named.time)
    goes_on = written[0].isupper() and (candidate.speech[:1].islower() or candidate.speech.startswith(_QUOTES))
    if not words or (len(written) <= 4 and written.isdigit()) or _SENTENCE_END.search(written):
        return None
    if is_clause(written) and not (written.isupper() and recurs):
        return unread if habits.on_every_line and len(words) <= 3 and candidate.speech[:1].isupper() else None
    if is_name(written) and not may_be_heading(written):
        is_stray = name.istitle() and name.isalpha() and not (recurs or is_expected or named.start == 0)
        return None if is_stray and goes_on else unread if is_stray and habits.in_capitals else named
    # A meeting's display name, a title in small letters, or a phrase that starts like a sentence.
    is_phrase = len(words) > 8 or (name[0].isupper() and name[1:].islower() and name[-1].isalpha())
    if goes_on and (is_phrase or not (is_expected or recurs)):
        return None
    if (recurs and len(words) <= 8) or (is_name(name) and name != written) or (is_expected and not is_phrase):
        may_be_field = may_be_heading(written) or name[-1].isdigit()
        return replace(named, is_sure=is_expected and recurs and not may_be_field)
    return unread


def _inside_lines(text: str, labels: list[Label]) -> Iterator[Label]:
    """A known speaker's label after a full stop, where a line break was lost."""
    known = {label.name for label in labels if label.name and label.is_sure and not is_heading(label.name)}
    ends = [label.start for label in labels[1:]] + [len(text)]
    for label, end in zip(labels, ends, strict=True) if known else ():
        taken = label.end
        for match in _INSIDE.finditer(text, label.end + 1, end):
            if match["name"] in known and match.start() >= taken:
                taken = match.end("name") + 2
                yield Label(match.start(), taken, match["name"], is_sure=False)
