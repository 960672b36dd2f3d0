"""Print the table of Martinez-Rico et al. (2023) for our ensembles, beside the published figures."""

from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from tqdm import tqdm

from factcheck import FactChecker, Source
from factcheck.options import Ensemble, Genre, Language
from factcheck.results import Worthiness
from factcheck.text.document import read_document
from train import command, intervals
from train.worthiness import sets
from train.worthiness.sets import Row

PUBLISHED = {
    Language.EN: {"features": 0.900, "context": 0.851, "task winner": 0.898},
    Language.ES: {"features": 0.589, "transformers": 0.611, "task winner": 0.641},
}


def baselines(train: list[Row], test: list[Row], seed: int) -> dict[str, np.ndarray]:
    labels = np.array([row.worthy for row in train])
    ngrams = make_pipeline(TfidfVectorizer(), LinearSVC(random_state=seed)).fit([r.passage.text for r in train], labels)
    return {
        "majority": np.full(len(test), labels.mean() > 0.5),
        "random": np.random.default_rng(seed).random(len(test)) < 0.5,
        "n-gram": ngrams.predict([row.passage.text for row in test]),
    }


def ensembles(checker: FactChecker, language: Language, rows: list[Row]) -> dict[str, np.ndarray]:
    """Each ensemble, and each member alone, at the shipped threshold, with each row's genre detected."""
    genres = [read_document(Source(row.passage.text), language=language).genre for row in rows]
    said = {}
    for name in (name for name in Ensemble if (name, language) in checker.models.checkpoints):
        scorer, _ = checker.models.scorer(name, language)
        results: dict[int, Worthiness] = {}
        for genre in Genre:
            places = [i for i, found in enumerate(genres) if found is genre]
            for start in tqdm(range(0, len(places), 1000), desc=f"{name}, {genre}", leave=False):
                chunk = places[start : start + 1000]
                results.update(zip(chunk, scorer.score([rows[i].passage for i in chunk], genre), strict=True))
        ordered = [results[i] for i in range(len(rows))]
        for member in scorer.members:
            said[f"{name}: {member} alone"] = np.array(
                [result.components[member] >= result.threshold for result in ordered]
            )
        said[name.value] = np.array([result.worthy for result in ordered])
    return said


def print_figures(rows: list[Row], said: dict[str, np.ndarray], published: dict[str, float]) -> None:
    true = np.array([row.worthy for row in rows])
    lines: list[list[object]] = []
    for name, answers in said.items():
        f1 = intervals.interval(intervals.f1, true, answers)
        figures = [float(intervals.precision(true, answers)), float(intervals.recall(true, answers)), f1["value"]]
        lines.append([name, *figures, "{:.3f} to {:.3f}".format(*f1["interval"]), published.get(name, "")])
    lines += [[name, "", "", "", "", f1] for name, f1 in published.items() if name not in said]
    command.print_table(["Model", "Precision", "Recall", "F1", "95% interval", "Published F1"], lines)


def main(argv: list[str] | None = None) -> None:
    parser = command.parser(__doc__)
    parser.add_argument("--own", type=Path, help="your JSON Lines of claim and worthy, in the first --language")
    parser.add_argument("--language", type=Language, choices=Language, nargs="+", default=list(Language), help="which")
    parser.add_argument("--checkpoint", action="append", default=[], help="measure this in place of the shipped one")
    parser.add_argument("--dev", action="store_true", help="use the dev sets, not the report-only ones")
    options = parser.parse_args(argv)
    if not options.data and not options.own:
        parser.error("give --data, --own or both")
    checker = FactChecker.load(*options.checkpoint)
    if options.own:
        rows = sets.read_own(options.own)
        print_figures(rows, ensembles(checker, options.language[0], rows), {})
    for language in options.language if options.data else ():
        splits = sets.public(options.data, language, options.seed)
        test = sets.debates if language is Language.EN else sets.spanish_2023
        for name, rows in (splits.dev if options.dev else {"CheckThat! 2023": test(options.data, "test_gold")}).items():
            train = splits.native + splits.blend
            said = baselines(train, rows, options.seed) | ensembles(checker, language, rows)
            print(f"\n{name}, {language}: {len(rows)} rows\n")
            print_figures(rows, said, {} if options.dev else PUBLISHED[language])


if __name__ == "__main__":
    command.run(main)
