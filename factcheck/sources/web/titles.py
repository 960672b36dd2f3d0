"""Which of the articles that a search found are about the claim, going by their titles.

A namesake is left out. The year in which another Harlow Mill closed would seem to refute a true claim about this one.
"""

from factcheck.options import Language
from factcheck.sources.web.terms import WORD
from factcheck.text.abbreviations import words_of


class Titles:
    def __init__(self, claim: str, language: Language, titled: list[str]) -> None:
        """`titled` are the articles that a name in the claim is the title of, or redirects to."""
        self._claim, self._titled = claim, titled
        self._common = words_of(language).common
        self._said = self._words(" ".join([claim, *map(_subject, titled)]))

    def choose(self, votes: dict[str, float]) -> list[str]:
        """Best first. `votes` are those of the searches."""
        ranked = sorted({*self._titled, *votes}, key=lambda title: (-votes.get(title, 0) - self._fit(title), title))
        whole = [title for title in ranked if not any(self._is_only_a_part(title, other) for other in ranked)]
        named: dict[str, str] = {}
        for title in filter(self._is_a_name_in_the_claim, whole):
            named.setdefault(_subject(title), title)
        return [t for t in whole if t in named.values() or not any(self._is_namesake(t, name) for name in named)]

    def _words(self, text: str) -> frozenset[str]:
        return frozenset(WORD.findall(text.lower())) - self._common

    def _is_said(self, title: str) -> bool:
        return self._words(_subject(title)) <= self._said

    def _fit(self, title: str) -> float:
        """A name's own article beats its namesakes, unless the claim says which: the film, for Titanic (1997 film)."""
        says_which = not self._words(title.removeprefix(_subject(title))).isdisjoint(self._said)
        return self._is_said(title) * (1 + 2 * says_which) + 0.75 * (title in self._titled)

    def _is_a_name_in_the_claim(self, title: str) -> bool:
        name = _subject(title)
        is_proper = title in self._titled or name in self._claim or (" " in name and name.istitle())
        return is_proper and self._is_said(title)

    def _is_about(self, title: str, name: str) -> bool:
        """As "History of Harlow Mill" is."""
        start = _subject(title).removesuffix(f" {name}")
        return start != _subject(title) and start.split()[-1] in self._common

    def _is_only_a_part(self, title: str, other: str) -> bool:
        """As Harlow Mill is, in a claim about Harlow Mill railway station."""
        name, longer = _subject(title), _subject(other)
        if not self._words(name) < self._words(longer) or self._is_about(other, name):
            return False
        return self._claim.lower().count(longer.lower()) >= max(self._claim.lower().count(name.lower()), 1)

    def _is_namesake(self, title: str, name: str) -> bool:
        if self._is_said(title):
            return _subject(title) == name
        return not self._is_about(title, name) and not self._words(title).isdisjoint(self._words(name))


def _subject(title: str) -> str:
    return title.partition(" (")[0]
