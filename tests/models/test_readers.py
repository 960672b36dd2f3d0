import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch import nn
from transformers import AutoModel

from factcheck.options import Language, Reader
from factcheck.runtime import deberta
from factcheck.verification.cascade import blend
from factcheck.verification.paper import pool
from factcheck.verification.reader import Bag

BAG = Bag(
    "The quarry closed in 1971.",
    ("Walkers use the old track.", "The quarry closed in 1988 after a landslide.", "Peregrines nest on the cliff."),
)


def paper_head():
    head = nn.ModuleDict({"W": nn.Linear(2, 2), "V": nn.Linear(2, 1)})
    weights = {
        "W.weight": [[1.0, 2.0], [-1.0, 1.0]],
        "W.bias": [0.5, 0.0],
        "V.weight": [[math.log(3), -math.log(3)]],
        "V.bias": [0.0],
    }
    head.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
    return head


def test_the_papers_equations_match_numbers_worked_by_hand():
    # y1 = ReLU(1.5, -1) and y2 = ReLU(2.5, 1). The sigmoids are 3/4 and 1/4, so a1 = 1 / (1 + e^-0.5) = 0.62246.
    h = torch.tensor([[[1.0, 0.0], [0.0, 1.0]]])
    logits, attention = pool(paper_head(), h, torch.tensor([[True, True]]))
    assert attention[0].tolist() == pytest.approx([0.62246, 0.37754], abs=1e-5)
    assert logits[0].tolist() == pytest.approx([1.87754, 0.37754], abs=1e-5)


def test_padding_gets_no_attention():
    h = torch.tensor([[[1.0, 0.0], [9.0, 9.0]]])
    logits, attention = pool(paper_head(), h, torch.tensor([[True, False]]))
    assert attention.tolist() == [[1.0, 0.0]]
    assert logits.tolist() == [[1.5, 0.0]]


def test_the_sigmoid_caps_a_weight_among_five():
    h = torch.tensor([[[99.0, 0.0], *[[0.0, 99.0]] * 4]])
    _, attention = pool(paper_head(), h, torch.ones(1, 5, dtype=torch.bool))
    assert attention.max().item() == pytest.approx(math.e / (math.e + 4))


@pytest.mark.parametrize("projected", [False, True])
def test_our_deberta_pass_equals_the_stock_model(checker, projected):
    name = checker.models.checkpoints[Reader.JOINT, Language.EN].config["backbone"]
    model = AutoModel.from_pretrained(name, dtype=torch.float32, num_hidden_layers=2).eval()
    if projected:
        for layer in model.encoder.layer:
            deberta.project_positions(model.encoder, layer)
    ids = torch.randint(5, 9000, (2, 530), generator=torch.Generator().manual_seed(0))  # past the last bucket
    mask = torch.arange(530) < torch.tensor([[530], [77]])
    with torch.no_grad():
        expected = model(ids, attention_mask=mask.long()).last_hidden_state[:, 0]
        run = deberta.Pass(model, ids, mask)
        assert torch.allclose(run.scores(slice(40, 61)), run.scores()[:, :, 40:61], atol=1e-3)
        assert torch.allclose(run.finish(), expected, atol=1e-3)


def test_tokens_that_are_dropped_leave_the_pass_as_if_they_had_never_been_there(checker):
    model = checker.models.reader(Reader.QUICK, Language.EN)[0].backbone.model
    ids = torch.tensor([[1, 50, 60, 70, 80, 2], [1, 51, 61, 71, 81, 2]], device=model.device)
    kept = torch.tensor([[1, 0, 0, 1, 1, 1], [1, 1, 0, 0, 0, 1]], device=model.device).bool()
    closed_up = torch.tensor([[1, 70, 80, 2], [1, 51, 2, 0]], device=model.device)
    with torch.no_grad():
        run = deberta.Pass(model, ids, ids > 0)
        run.keep(kept)
        assert torch.allclose(run.finish(), deberta.Pass(model, closed_up, closed_up > 0).finish(), atol=1e-3)


@pytest.mark.parametrize("name", list(Reader))
def test_the_weights_shown_are_those_the_verdict_came_from(checker, name):
    reader, _ = checker.models.reader(name, Language.EN)
    (shown,) = reader.read([BAG])
    assert sum(shown.attention) == pytest.approx(1)
    same, evidence, elsewhere = reader.read(
        [replace(BAG, attention=a) for a in (shown.attention, (0, 1, 0), (0, 0, 1))]
    )
    assert same.probabilities == pytest.approx(shown.probabilities, abs=1e-3)
    assert evidence.probabilities[1] > 0.5
    assert elsewhere.probabilities[1] < evidence.probabilities[1] - 0.2


def test_the_large_reader_is_consulted_only_in_doubt_and_under_the_same_weights(checker):
    cascade, _ = checker.models.reader(Reader.JOINT, Language.EN)
    (small,) = cascade.small.read([BAG])
    never, always = (replace(cascade, rule=replace(cascade.rule, below=below)).read([BAG])[0] for below in (0, 1))
    assert never == small
    assert always.attention == small.attention
    (large,) = cascade.large().read([replace(BAG, attention=tuple(small.attention))])
    expected = blend(np.array(small.probabilities), np.array(large.probabilities), cascade.rule)
    assert always.probabilities == pytest.approx(expected.tolist(), abs=1e-4)
    assert always.probabilities != small.probabilities


def test_a_reading_does_not_depend_on_its_batch(checker):
    reader, _ = checker.models.reader(Reader.QUICK, Language.EN)
    other = Bag("Falcons live there.", BAG.sentences[2:])
    assert reader.read([other, BAG])[1].probabilities == pytest.approx(reader.read([BAG])[0].probabilities, abs=2e-3)


def test_training_batches_give_what_serving_gives(checker):
    reader, _ = checker.models.reader(Reader.QUICK, Language.EN)
    bags = [Bag("Falcons live there.", BAG.sentences[1:]), BAG]
    with torch.no_grad():
        logits, attention, _ = reader(bags)
    for row, weights, alone in zip(logits, attention, reader.read(bags), strict=True):
        assert (row / reader.temperature).softmax(-1).tolist() == pytest.approx(alone.probabilities, abs=0.03)
        assert weights[: len(alone.attention)].tolist() == pytest.approx(alone.attention, abs=0.03)
    assert attention[0, 2] == 0


def test_a_pasted_separator_token_is_text(checker):
    reader, _ = checker.models.reader(Reader.QUICK, Language.EN)
    ids, _ = reader.tokenize(Bag("One [SEP] two.", ("Three [SEP] four.",)))
    assert ids.count(reader.sep) == 2
