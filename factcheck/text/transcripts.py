"""Find the turns of a debate or interview: who speaks, when, and which characters are speech."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from factcheck.text.abbreviations import word_set
from factcheck.text.content import Mark, Span
from factcheck.text.lines import lines

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_TIME = rf"[(\[]?(?P<time>{_CLOCK})[)\]]?"
_NAME = r"\**(?P<name>[^\W\d_][\w.,'’ -]{0,60}?)(?: ?[(\[][^\W\d][^()\[\]:]{0,40}[)\]])?\**"
_LABELS = [
    re.compile(rf"[\s\ufeff]{{0,20}}(?:>>+ ?|[-–—] ?)?{form}")
    for form in (
        rf"{_NAME}:?\**\s{{1,8}}{_TIME}:?\s*$",  # Ana Ruiz: (01:20)
        rf"{_NAME}:? ?(?=[(\[]){_TIME}:?\s",  # Ana Ruiz (01:20): text
        rf"(?:{_TIME}\s{{1,8}}(?:[-–] )?)?{_NAME} ?:\**(?:\s|$)",  # [01:20] RUIZ: text
        rf"{_TIME}\s{{1,8}}(?:[-–] )?{_NAME}\s*$",  # 00:01:20 Ana Ruiz
        r"(?P<name>(?:El señor|La señora) [A-ZÁÉÍÓÚÑ][A-ZÁÉÍÓÚÜÑ ,-]{2,80}?)(?: \([^()]{1,60}\))?:\s",  # parliament
        rf"{_TIME}:?\s*$",  # a time alone, as copied from a video's transcript
        rf"(?=[(\[]|\d\d:\d\d:){_TIME}:?\s",  # [01:20] text
    )
]
_PARTICLES = word_set("de del la las los y van von der den da di du bin al el of the for and señor señora")
_NUMBERED = word_set(
    "speaker voice person man woman guest caller reporter member candidate orador oradora hablante voz"
)
# Labels that head a note, a field or a section of an abstract.
_NOT_SPEAKERS = word_set(
    "note notes nb ps update updated correction warning caution important tip example source sources photo image "
    "credit caption video read related also see more editor's author authors by date time location place address "
    "phone email contact title subject re from to cc tags category posted published summary abstract background "
    "context introduction objective objectives aim aims purpose goal rationale importance method methods methodology "
    "materials design setting participants patients subjects population intervention interventions measures "
    "measurements outcome outcomes data result results findings discussion conclusion conclusions interpretation "
    "significance limitations funding registration keywords claim fact facts myth verdict rating evidence reason "
    "problem solution pros cons step figure table chapter section article part day speakers moderators panelists "
    "name type status price total description definition "
    "nota notas aviso actualización corrección importante ejemplo fuente fuentes foto imagen autor fecha hora lugar "
    "título asunto resumen antecedentes introducción objetivo objetivos método métodos metodología resultado "
    "resultados discusión conclusión conclusiones participantes dato datos paso figura tabla capítulo artículo"
)
_PERSONAL = re.compile(
    r"[?¿]|\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]o|[Uu]sted|[Mm]i|[Nn]uestr[oa]s?|[Gg]racias|\w{1,15}[aei]mos)\b"
)
_SPOKEN = re.compile(r"\s*[^\d\s$€£].*[.!?…–—\])\"”-]\s*", re.DOTALL)
_SOUNDS = (
    "applau|laugh|chuckl|cross-? ?talk|inaudible|unintelligible|indistinct|cheer(?:s|ing)|boo(?:s|ing)\\b|"
    "commercial break|aplausos?|risas|rumores|protestas|ininteligible|abucheos"
)
_ASIDE = re.compile(
    rf"[(\[](?:(?i:(?:[a-zé]{{1,12}} ){{0,2}}(?:{_SOUNDS})[^()\[\]\n]{{0,30}})[)\]]"
    rf"|(?:(?<=\[)(?i:m[uú]sica?|silence|pause|noise|bleep)|MUSIC|MÚSICA|PAUSE|BREAK|(?:BEGIN|END) [A-Z ]{{1,20}}"
    rf"|(?<=\[){_CLOCK}|\d\d:\d\d:\d\d)[)\]])"
)
_LONG_TURN = 2_000


@dataclass(frozen=True)
class Label:
    """The opening of a line that says who speaks next, or when."""

    start: int
    end: int
    name: str | None  # None for a time alone; empty for ">>", which is someone new and unnamed
    time: str | None


def find_labels(text: str) -> list[Label]:
    """Everything shaped like a label, whether or not the text is a transcript."""
    return [label for start, end in lines(text) if (label := read_label(text, start, end))]


def read_label(text: str, start: int, end: int) -> Label | None:
    unnamed = Label(start, start + 2, "", None) if text.startswith(">>", start, end) else None
    if text.find(":", start, min(end, start + 160)) < 0:
        return unnamed
    line = text[start:end].replace("\xa0", " ")
    for form in _LABELS:
        if match := form.match(line):
            name, time = match.groupdict().get("name"), match.groupdict().get("time")
            if name is None or _is_name(name):
                return Label(start, start + match.end(), name and name.strip(" ,"), time)
    return unnamed


def is_transcript(text: str, labels: list[Label]) -> bool:
    """Strict on purpose: in an article or a list, taking a label for a speaker would hide it from the reader."""
    voices = [label for label in labels if label.name != "" and not _is_heading(label)]
    if not voices or len(voices) < 0.7 * len(labels) or voices[0].start > max(600, len(text) // 3):
        return False
    ends = [label.start for label in voices[1:]] + [len(text)]
    bodies = [text[label.end : end] for label, end in zip(voices, ends, strict=True)]
    opens_with_label = not text[: voices[0].start].strip()
    if sum(bool(label.time) for label in voices) > len(voices) / 2:
        has_speech = sum(bool(body.strip()) for body in bodies) > len(bodies) / 2  # a timetable has none
        return has_speech and (len(voices) > 1 or opens_with_label) and _clock_runs(voices)
    if max(map(len, bodies)) > max(_LONG_TURN, len(text) / 3):  # an article, with a few labels at its edges
        return False
    # A headline such as "Profile: a life on stage" has no full stop.
    openings = [body.strip().partition("\n\n")[0] for body in bodies]
    is_spoken = sum(bool(_SPOKEN.fullmatch(opening)) for opening in openings) > len(bodies) / 2
    is_personal = sum(bool(_PERSONAL.search(opening)) for opening in openings) >= len(bodies) / 4
    changes = [name for name, _ in groupby(label.name for label in voices)]
    if len(changes) >= 1.5 * len(set(changes)):  # people take turns
        return is_spoken or (is_personal and (opens_with_label or len(changes) >= 10))
    is_shouted = all(label.name and label.name.isupper() for label in voices)
    if len(voices) == 1:
        return opens_with_label and is_spoken and is_shouted and is_personal
    is_all_turns = opens_with_label or (is_shouted and voices[0].start < len(text) / 3)
    return is_all_turns and is_spoken and (is_shouted or is_personal)


def turns(text: str, labels: list[Label]) -> Iterator[tuple[Span, Mark]]:
    """The text between the labels, each stretch with its speaker and time."""
    counts = Counter(label.name for label in labels)
    mostly_labelled = len(labels) >= 0.9 * sum(bool(line.strip()) for line in text.splitlines())
    turn = Mark(0)
    for label in labels:
        # One capitalised word, seen once among unlabelled lines, is speech: "Remember: prices rose."
        is_stray = label.name and label.name.istitle() and label.name.isalpha() and counts[label.name] == 1
        if _is_heading(label) or (is_stray and not (label.time or mostly_labelled or label.start == 0)):
            continue
        yield (turn.start, label.start), turn
        turn = Mark(label.end, label.time, turn.speaker if label.name is None else label.name or None)
    yield (turn.start, len(text)), turn


def without_asides(text: str, span: Span) -> Iterator[Span]:
    """The parts of a span around "(APPLAUSE)", "[crosstalk 00:12:03]" and the like."""
    start, end = span
    for aside in _ASIDE.finditer(text, start, end):
        yield start, aside.start()
        start = aside.end()
    yield start, end


def _is_name(name: str) -> bool:
    words = name.split()
    if words[-1].isdigit():  # "Speaker 2", but not "August 1914" or "Season 3"
        return len(words) > 1 and words[-2].lower() in _NUMBERED
    is_capitalised = words[-1][0].isupper() and all(word[0].isupper() or word in _PARTICLES for word in words)
    return is_capitalised and name[0].isupper() and len(words) <= (10 if name.isupper() else 7)


def _is_heading(label: Label) -> bool:
    words = (label.name or "").lower().split()
    return bool(words) and (words[0] in _NOT_SPEAKERS or (words[-1] in _NOT_SPEAKERS and words[-1] != "day"))


def _clock_runs(labels: list[Label]) -> bool:
    """Times in a recording go up. Track lengths and race results need not."""
    times = [(label.time.count(":"), label.time.zfill(12)) for label in labels if label.time]
    return sum(a <= b for a, b in pairwise(times)) >= 0.9 * (len(times) - 1)
