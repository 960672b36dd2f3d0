"""Fit the matching of earlier checks, or measure the library.

fit: the weights for languages/*/matching.toml, from CheckThat! 2020 train and dev. checks: earlier checks on one of its
parts. verdicts: lead sentences and lookalikes against the BBC's articles. speed: indexing, opening and searching.
"""

from dataclasses import asdict

from train import command
from train.library import articles, checks


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("task", choices=["fit", "checks", "verdicts", "speed"])
    parser.add_argument("--part", choices=["train", "dev", "test"], default="dev", help="of CheckThat! 2020")
    parser.add_argument("--most", type=int, help="claims of each kind; all if not given, or 50 for speed")
    parser.add_argument("--reader", default="joint", help="for verdicts")
    parser.add_argument("--documents", type=int, default=100_000, help="for speed")
    options = parser.parse_args()
    if not options.data:
        parser.error("give --data DIR")
    data, scratch = options.data, options.scratch / "library"
    if options.task == "fit":
        tweets = checks.tweets(data, "train") + checks.tweets(data, "dev")
        figures = asdict(checks.fit(checks.candidates(checks.snopes(data, scratch), tweets)))
    elif options.task == "checks":
        tweets = command.sample(checks.tweets(data, options.part), options.most, options.seed)
        figures = checks.evaluate(checks.snopes(data, scratch), tweets)
    elif options.task == "verdicts":
        figures = articles.verdicts(data, scratch, options.most, options.seed, options.reader)
    else:
        figures = articles.speed(data, scratch, options.documents, options.most or 50, options.seed)
    command.report(figures, None)


if __name__ == "__main__":
    command.run(main)
