import pytest

from factcheck.options import Language, Retriever
from factcheck.retrieval.index import Index
from factcheck.retrieval.query import Query
from factcheck.retrieval.retrievers import BUDGET, retrieve

FILLER = [f"Parcel {n} was weighed, labelled and loaded onto the morning van." for n in range(60)]


def found(claim, sentences, *options, language=Language.EN, context=""):
    candidates = retrieve(Query(claim, language, context), Index(sentences, Language.EN), *options)
    return [sentences[candidate.position] for candidate in candidates]


@pytest.mark.parametrize("retriever", list(Retriever))
def test_each_retriever_finds_the_evidence(retriever):
    evidence = "The lighthouse was automated in 1984."
    assert found("The lighthouse was automated in 1990.", [*FILLER, evidence], retriever, 1) == [evidence]


@pytest.mark.parametrize("retriever", list(Retriever))
def test_k_sets_the_count_and_the_order_is_the_sources(retriever):
    chosen = found("Parcel 41 was loaded onto the van.", FILLER, retriever, 3)
    assert len(chosen) == 3
    assert chosen == sorted(chosen, key=FILLER.index)


def test_bm25_matches_numbers_worked_by_hand():
    # "owl" is in one sentence of three, so its idf is ln(4 / 1.5). That sentence has it twice, in 3 of 6 content words.
    index = Index(["Owls chase an owl.", "The hare.", "Foxes sleep."], Language.EN)
    assert index.bm25("the owl").sum(0).tolist() == pytest.approx([0.98083 * 2 / (2 + 1.5 * 1.375), 0, 0], abs=1e-5)


def test_levenshtein_reports_the_distance():
    (candidate,) = retrieve(Query("a kitten", Language.EN), Index(["a sitting"], Language.EN), Retriever.LEVENSHTEIN)
    assert candidate.scores == {"score": 0.25, "distance": 3}


@pytest.mark.parametrize("retriever", [Retriever.LEVENSHTEIN, Retriever.SBERT])
def test_the_published_retrievers_need_a_shared_word(retriever):
    assert found("Unemployment fell.", ["Joblessness dropped."], retriever) == []


def test_the_default_finds_a_paraphrase_with_no_shared_word():
    assert found("Unemployment fell.", ["Joblessness dropped."]) == ["Joblessness dropped."]


def test_the_default_fills_a_budget():
    sentences = [sentence * 3 for sentence in FILLER]
    assert BUDGET - len(sentences[-1]) < sum(map(len, found("A parcel was weighed.", sentences))) <= BUDGET


def test_a_sentence_that_takes_the_evidence_back_comes_with_it():
    sentences = [*FILLER, "A flyer says that every parcel is opened by the depot.", "That is untrue.", *FILLER]
    assert "That is untrue." in found("Every parcel is opened by the depot.", sentences)


def test_a_line_with_the_rest_of_the_claims_words_is_read():
    like = [f"The harbour board opened the new ferry terminal to passengers at gate {n}." for n in range(40)]
    assert "Posted 14 March" in found(
        "The harbour board opened the ferry terminal in March.", ["Posted 14 March", *like]
    )


def test_a_repeated_line_is_read_once_and_hides_nothing():
    sentences = ["Harbour tolls news."] * 40 + ["From May, the harbour will double its tolls for visiting yachts."]
    assert found("Harbour tolls will rise.", sentences) == [sentences[0], sentences[-1]]


@pytest.mark.parametrize("retriever", [Retriever.HYBRID, Retriever.SBERT])
def test_a_claim_in_the_other_language_needs_no_shared_word(retriever):
    sentences = [*FILLER, "Wolves have returned to the northern forests."]
    claim = "Los lobos han vuelto a los bosques del norte."
    assert found(claim, sentences, retriever, 1, language=Language.ES) == sentences[-1:]


def test_context_steers_a_vague_claim():
    sentences = ["Orsk cut the road budget by a fifth.", "Tamm cut the library budget by a fifth."]
    for context, expected in (("Tamm ran the library.", 1), ("Orsk ran the roads.", 0)):
        assert found("He cut it by a fifth.", sentences, Retriever.HYBRID, 1, context=context) == [sentences[expected]]


def test_a_source_of_stop_words_is_searchable():
    assert found("It is so.", ["It is so."]) == ["It is so."]


def test_a_paraphrase_with_no_shared_word_is_found_in_a_long_source():
    sentences = [*FILLER * 3, "Physicians have stopped working over wages.", *FILLER * 3]
    assert sentences[180] in found("Doctors are on strike about pay.", sentences)


def test_the_ruling_on_a_rumour_comes_with_it_from_afar():
    sentences = ["A viral post claims that the harbour has been sold.", *FILLER[:20], "Our rating: false."]
    assert "Our rating: false." in found("The harbour has been sold.", sentences)
