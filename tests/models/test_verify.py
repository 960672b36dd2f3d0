import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from factcheck import InputError
from factcheck.options import Language
from factcheck.text.content import Sentence
from factcheck.text.context import Context, write_context

# Model-labelled, and never trained on.
CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "fixtures/cases.jsonl").read_bytes().splitlines()]

CLAIM = "The observatory opened in 1911."
AGREES = "The hill (𝔄) is bare. The observatory opened in 1911. Its dome is copper."
DISAGREES = "The observatory opened in 1934."
UNRELATED = "Soak the beans overnight, then simmer them with a bay leaf."


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_cases(checker, case):
    assert checker.verify(case["claim"], case["sources"]).verdict in case["expect"]


def test_the_json_has_the_documented_form(checker):
    result = checker.verify(CLAIM, [AGREES], stance=True).to_dict()
    assert (result["claim"], result["language"], result["verdict"]) == (CLAIM, "en", "supported")
    assert list(result["probabilities"]) == ["supported", "refuted", "not_enough_evidence"]
    assert sum(result["probabilities"].values()) == pytest.approx(1)
    assert result["sources"][0]["probabilities"] == result["probabilities"]
    assert result["models"].keys() == {"reader", "ensemble"}
    assert sum(evidence["attention"] for evidence in result["evidence"]) == pytest.approx(1)
    top = max(result["evidence"], key=lambda evidence: evidence["attention"])
    assert AGREES[top["start"] : top["end"]] == top["text"] == CLAIM
    assert top["stance"]["supported"] > 0.8
    assert top["retrieval"].keys() == {"score", "cosine", "bm25"}


@pytest.mark.parametrize("reader", ["joint", "paper"])
@pytest.mark.parametrize("retriever", ["hybrid", "levenshtein", "sbert"])
def test_every_method_gives_each_verdict(checker, retriever, reader):
    results = [
        checker.verify(CLAIM, [s], retriever=retriever, reader=reader, k=1) for s in (AGREES, DISAGREES, UNRELATED)
    ]
    assert [result.verdict for result in results] == ["supported", "refuted", "not_enough_evidence"]


def test_the_paper_reader_reads_spanish(checker):
    sources = ["El observatorio abrió en 1911.", "El observatorio abrió en 1934."]
    result = checker.verify("El observatorio se inauguró en 1911.", sources, reader="paper")
    assert [source.verdict for source in result.sources] == ["supported", "refuted"]


def test_support_never_hides_a_contradiction(checker):
    result = checker.verify(CLAIM, [AGREES, UNRELATED, DISAGREES])
    first, silent, last = result.sources
    assert result.verdict == "conflicting"
    assert (first.verdict, silent.verdict, last.verdict) == ("supported", "not_enough_evidence", "refuted")
    mean = {label: (first.probabilities[label] + last.probabilities[label]) / 2 for label in first.probabilities}
    assert result.probabilities == pytest.approx(mean)
    assert checker.verify(CLAIM, [DISAGREES, AGREES, UNRELATED]).probabilities == result.probabilities


@pytest.mark.parametrize("sources", [[], None, [" \n"]])
def test_no_source_gives_scores_and_no_verdict(checker, sources):
    result = checker.verify(CLAIM, sources)
    assert (result.verdict, result.probabilities, result.evidence) == (None, None, ())
    assert len(result.worthiness.components) == 3


def test_a_bare_string_is_one_source_and_never_a_path(checker, tmp_path):
    path = tmp_path / "source.txt"
    path.write_text(AGREES, encoding="utf-8")
    assert checker.verify(CLAIM, AGREES).verdict == "supported"
    assert checker.verify(CLAIM, [str(path)]).verdict == "not_enough_evidence"


def test_evidence_in_the_last_line_of_75000_words_is_found(checker):
    source = "".join(f"Ledger entry {n} records that a cart of hay was delivered on time.\n" for n in range(5800))
    result = checker.verify(CLAIM, [source + DISAGREES])
    assert result.verdict == "refuted"
    assert max(result.evidence, key=lambda evidence: evidence.attention).start == len(source)


def test_evidence_at_the_end_of_an_overlong_sentence_is_read(checker):
    source = "we walked along the river and talked about the weather and " * 120 + "the observatory opened in 1911"
    assert checker.verify(CLAIM, [source]).verdict == "supported"


def test_selected_sentences_replace_retrieval(checker):
    sentences = checker.read(AGREES).sentences
    result = checker.verify(CLAIM, [AGREES], selected=[(0, s.start, s.end) for s in sentences if s.text != CLAIM])
    assert (result.verdict, len(result.evidence)) == ("not_enough_evidence", 2)
    assert checker.verify(CLAIM, [AGREES], selected=[]).verdict == "not_enough_evidence"


def test_context_is_never_evidence(checker):
    result = checker.verify(CLAIM, ["The observatory has a copper dome."], context=CLAIM)
    assert result.verdict == "not_enough_evidence"


def test_the_speaker_decides_who_i_is(checker):
    source = "Lena Orsk voted against the harbour bill. Piet Tamm voted for the harbour bill."
    contexts = [f"{name}: Take the harbour bill." for name in ("Lena Orsk", "Piet Tamm")]
    verdicts = [checker.verify("I voted against the bill.", [source], context=c).verdict for c in contexts]
    assert verdicts == ["supported", "refuted"]


@pytest.mark.parametrize(
    ("context", "claim", "resolved"),
    [
        ("ORSK: Hello.", "I've cut my pay.", "Orsk has cut Orsk's pay."),
        ("Tamm: Did you?\nOrsk:", 'I heard him say "I quit".', 'Orsk heard him say "I quit".'),
        ("Orsk:", "World War I ended, and I-95 opened.", "World War I ended, and I-95 opened."),
        ("Prices rose.", "I paid.", "I paid."),
    ],
)
def test_first_person_words_become_the_speaker(context, claim, resolved):
    assert Context.parse(context, Language.EN).resolve(claim) == resolved


@pytest.mark.parametrize("speaker", ["tom bell", "Leo Park | Tarnby Post", "a\\1b", "Ida Marsh", None])
def test_a_scanned_sentence_keeps_its_own_speaker(speaker):
    context = Context.parse(write_context((Sentence("Go on.", 0, 6, speaker="Ana Ruiz"),), speaker), Language.EN)
    assert (context.resolve("I paid."), context.before) == (f"{speaker or 'I'} paid.", ("Go on.",))


@pytest.mark.parametrize(
    ("claim", "sources", "options", "message"),
    [
        ("", [AGREES], {}, "no words"),
        (" ?!… ", [AGREES], {}, "no words"),
        ("word " * 401, [AGREES], {}, "2,000.*Scan"),
        (7, [AGREES], {}, "must be text"),
        (CLAIM, [b"bytes"], {}, "must be text"),
        (CLAIM, ["x" * 1_000_001] * 2, {}, "2,000,000"),
        (CLAIM, [AGREES], {"k": 0}, "k is 0"),
        (CLAIM, [AGREES], {"k": 2.5}, "k is 2.5"),
        (CLAIM, [AGREES], {"reader": "oracle"}, "joint, quick, paper"),
        (CLAIM, [AGREES], {"selected": [(0, 1, 2)]}, "not the .* of a sentence"),
        ("Die Sternwarte wurde im Jahr 1911 eröffnet und ist noch heute in Betrieb.", [AGREES], {}, "German"),
        (CLAIM, ["L'observatoire a été inauguré en 1911 et il est toujours ouvert aux visiteurs."], {}, "French"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_cause(checker, claim, sources, options, message):
    with pytest.raises(InputError, match=message):
        checker.verify(claim, sources, **options)


def test_half_an_emoji_keeps_the_offsets(checker):
    source = f"Look up \ud83d at night. {CLAIM}"
    top = max(checker.verify(CLAIM, [source]).evidence, key=lambda evidence: evidence.attention)
    assert source[top.start : top.end] == CLAIM


def test_threads_get_their_own_results_and_results_pickle(checker):
    sources = [AGREES, DISAGREES, UNRELATED] * 2
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda source: checker.verify(CLAIM, [source]), sources))
    assert [result.verdict for result in results] == ["supported", "refuted", "not_enough_evidence"] * 2
    assert pickle.loads(pickle.dumps(results)) == results
