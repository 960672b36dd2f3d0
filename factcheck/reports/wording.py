"""A finding's parts as plain sentences, which the HTML reports, the CSV and the terminal share."""

from collections import Counter
from collections.abc import Sequence

from factcheck.languages import profile
from factcheck.options import Language
from factcheck.reports import findings
from factcheck.reports.findings import Json

SYMBOLS = {"supported": "✓", "refuted": "✕", "not_enough_evidence": "?", "conflicting": "≠", "partly": "½"}

_NAMES = {
    "supported": "Supported",
    "refuted": "Refuted",
    "not_enough_evidence": "Not enough evidence",
    "conflicting": "Conflicting",
}
_MEANINGS = {
    "supported": "What was read backs this claim.",
    "refuted": "What was read contradicts this claim.",
    "not_enough_evidence": "What was read neither backs nor contradicts this claim. It may still be true, or false.",
    "conflicting": "One source backs this claim, and another contradicts it.",
}
_LEANINGS = {"supported": "A near tie, leaning to supported.", "refuted": "A near tie, leaning to refuted."}
_MOST_NAMES = 5


class Wording:
    """Each method gives plain text in one language. A user's text is only ever a value, never a phrase."""

    def __init__(self, language: str = Language.EN) -> None:
        self.language = Language(language)
        self._phrases = profile(self.language, "reports", dict[str, str])

    def t(self, phrase: str, **values: object) -> str:
        return self._phrases.get(phrase, phrase).format(**values)

    def name(self, verdict: str) -> str:
        return self.t(_NAMES[verdict])

    def headline(self, finding: Json) -> str:
        return self.t("Partly supported") if finding.get("partly") else self.name(finding["verdict"])

    def meaning(self, finding: Json) -> str:
        partly = "What was read backs this claim, apart from the marked words."
        return self.t(partly if finding.get("partly") else _MEANINGS[finding["verdict"]])

    def leaning(self, finding: Json) -> str:
        return self.t(_LEANINGS[finding["leaning"]]) if finding.get("leaning") else ""

    def decided(self, finding: Json) -> str:
        """Names the file and the page. Empty if nothing was read."""
        deciding = findings.deciding(finding)
        if len(deciding) != 1:  # two sources disagree, firmly or not
            return " ".join(map(self.by, deciding))
        phrase = "The nearest evidence is in {place}." if _undecided(finding) else "Decided by {place}."
        return self.t(phrase, place=findings.citation(deciding[0]))

    def by(self, read: findings.Read) -> str:
        phrase = "Backed by {place}." if read.source["verdict"] == "supported" else "Contradicted by {place}."
        return self.t(phrase, place=findings.citation(read))

    def says(self, finding: Json, read: findings.Read) -> str:
        """What introduces a source's own words."""
        phrase = "The nearest passage, in {place}:" if _undecided(finding) else "In {place}:"
        return self.t(phrase, place=findings.citation(read))

    def counts(self, review: Json) -> str:
        phrase = (
            "Contradicted: {contradicted}. Not backed: {unbacked}. Supported: {supported}. Not checked: {unchecked}."
        )
        return self.t(phrase, **review["counts"])

    def changes(self, finding: Json) -> str:
        if not (changes := finding.get("changes")):
            return ""
        phrase = "Sentences switched off: {off}. Added: {added}. The model's own verdict: {verdict}."
        own = self.headline(changes["original"])
        return self.t(phrase, off=len(changes["switched_off"]), added=len(changes["added"]), verdict=own)

    def unread(self, finding: Json) -> str:
        names = [source["name"] for source in findings.sources_unread(finding)]
        if len(names) > _MOST_NAMES + 1:
            names[_MOST_NAMES:] = [self.t("and {n} more", n=len(names) - _MOST_NAMES)]
        return self.t("Nothing on the claim in: {names}.", names=", ".join(names)) if names else ""

    def span(self, span: Json) -> str:
        phrase = "Contradicted: “{words}”." if span["verdict"] == "refuted" else "Not backed: “{words}”."
        instead = span.get("instead") and self.t("The source has “{words}”.", words=span["instead"])
        return " ".join(filter(None, [self.t(phrase, words=span["text"]), instead]))

    def place(self, finding: Json, place: Json) -> str:
        """A stretch of a source: its file, and its page or else its characters."""
        sentence = findings.sentence_at(finding, place)
        where = (sentence or {}).get("location") or self.t(
            "characters {start} to {end}", start=place["start"], end=place["end"]
        )
        return f"{finding['sources'][place['source']]['name']}, {where}"

    def inputs(self, finding: Json, calculation: Json) -> str:
        placed = ((findings.words_at(finding, at), self.place(finding, at)) for at in calculation["inputs"])
        listed = "; ".join(f"“{words}” ({place})" if words else place for words, place in placed)
        return self.t("From {inputs}.", inputs=listed) if listed else ""

    def calculation(self, finding: Json, calculation: Json) -> str:
        return ". ".join(filter(None, [calculation["text"], self.inputs(finding, calculation)]))

    def quote(self, finding: Json, quote: Json) -> str:
        """Whether the quoted words are in a source, and whose they are."""
        if not quote["found"]:
            return self.t("Nothing like this quotation is in the sources.")
        phrase = "Word for word in {place}." if quote["exact"] else "The words differ in {place}."
        said = quote["speaker"] and self.t("Said by {speaker}.", speaker=quote["speaker"])
        return " ".join(filter(None, [self.t(phrase, place=self.place(finding, quote["found"])), said]))

    def quote_in_full(self, finding: Json, quote: Json) -> str:
        """With each text's words, and brackets around those that the other lacks."""
        if quote["exact"] or not quote["found"]:
            return f"“{findings.claim_of(finding)[quote['start'] : quote['end']]}” {self.quote(finding, quote)}"
        claim, source = (
            " ".join(f"[{run.strip()}]" if has == side else run.strip() for has, run in quote_side(quote, side))
            for side in ("claim", "source")
        )
        return f"“{claim}” {self.quote(finding, quote)} {self.t('The source has “{words}”.', words=source)}"

    def reasons(self, finding: Json) -> list[str]:
        return [
            *map(self.span, finding["spans"]),
            *(f"{self.t('Calculation')}: {self.calculation(finding, worked)}" for worked in finding["calculations"]),
            *(f"{self.t('Quotation')}: {self.quote_in_full(finding, quote)}" for quote in finding["quotes"]),
        ]

    def sources_words(self, finding: Json) -> list[str]:
        """The top sentence of each source that decided."""
        lines = []
        for read in findings.deciding(finding):
            top = read.evidence[0]
            speaker = f"{top['speaker']}: " if top["speaker"] else ""
            lines.append(f"{self.says(finding, read)} {speaker}“{findings.evidence_text(top)}”")
        return lines or [self.t("Nothing in the sources bears on this sentence.")]

    def repeats(self, group: Sequence[Json]) -> str:
        """How often a claim was said, and by whom. Empty if only once."""
        speakers = Counter(sentence["speaker"] for sentence in group if sentence["speaker"])
        names = ", ".join(f"{name} ({n})" if len(speakers) > 1 else name for name, n in speakers.most_common())
        phrase = "Said {n} times, by {speakers}." if names else "Said {n} times."
        return self.t(phrase, n=len(group), speakers=names) if len(group) > 1 else ""

    def earlier_check(self, check: Json) -> str:
        by = ", ".join(filter(None, [check["publisher"], check["date"]]))
        rated = check["rating"] and self.t("Rated “{rating}”", rating=check["rating"])
        return " ".join(filter(None, [f"“{check['claim']}”", rated, by and f"({by})", check["url"]]))


def _undecided(finding: Json) -> bool:
    return finding["verdict"] == "not_enough_evidence" and not finding.get("partly")


def quote_side(quote: Json, side: str) -> list[tuple[str, str]]:
    """The runs of words in the claim's version of a quotation, or in the source's."""
    return [(has, run) for has, run in quote["difference"] if has in ("both", side)]
