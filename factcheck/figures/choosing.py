"""Of the sums that a claim could mean, the one that accounts for most of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from factcheck.figures.claims import Claim, Places
from factcheck.figures.working import Working


@dataclass(frozen=True)
class Choice:
    working: Working
    unexplained: Places  # words of the claim that it does not account for
    share: float  # of the claim's subject, that it does
    rivals: int  # other sums that the words fit as well


def choose(claim: Claim, workings: Iterable[Working]) -> Choice | None:
    ranked = []
    for working in workings:
        left = working.unexplained(claim)
        kinds = {word.kind for entry in working.inputs for word in entry.dates}
        is_misdated = any(claim.words[i].kind in kinds for i in left)
        if not is_misdated and not left & (claim.binding | claim.in_figures) and claim.subject - left:
            named = len(working.named & claim.weighty - claim.in_figures - claim.binding)
            ranked.append(
                (
                    (
                        len(left),
                        working.kind == "row",
                        -named,
                        -len(working.named - claim.weighty) * (working.fit == 1),
                    ),
                    working,
                    left,
                )
            )
    if not ranked:
        return None
    best = min(order[:3] for order, _, _ in ranked)
    ranked = sorted((row for row in ranked if row[0][:3] == best), key=lambda row: (-row[1].fit, row[0]))
    order, first, _ = ranked[0]
    # A label that the claim has whole shuts out those that it has in part.
    tied = [
        (working, left) for other, working, left in ranked if first.fit < 1 or (working.fit == 1 and other == order)
    ]
    working, left = min(tied, key=lambda row: [True, None, False].index(row[0].holds))
    is_coin_toss = max(check.digits for check in working.checks) < 1 and len({w.holds for w, _ in tied}) > 1
    if is_coin_toss:
        working, left = replace(first, fit=0), tied[0][1]
    return Choice(working, left, len(claim.subject - left) / len(claim.subject), len({w.line for w, _ in tied}) - 1)
