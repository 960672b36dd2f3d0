import json
import random
from pathlib import Path

import numpy as np
import pytest
import torch

from factcheck import FactChecker, InputError
from factcheck.languages.models import model_names
from factcheck.options import Language
from factcheck.paths import CHECKPOINTS
from factcheck.runtime.checkpoint import Checkpoint
from factcheck.verification.reader import Bag
from train import intervals, tuning
from train.verifier import __main__ as train_reader
from train.verifier import evaluate, grid, sets, variations
from train.verifier.fitting import label_loss
from train.verifier.numbers import Numbers
from train.verifier.own import read_own
from train.verifier.rows import Row
from train.worthiness import __main__ as train_ensemble
from train.worthiness import evaluate as evaluate_ensemble

FIXTURES = Path(__file__).parents[1] / "fixtures"
EXPORT = FIXTURES / "export_v1.jsonl"
RELEASE = FIXTURES / "wikifactcheck"


def run(command, tmp_path, *arguments):
    command.main([str(argument) for argument in ("--scratch", tmp_path / "runs", *arguments)])


def test_an_export_trains_a_reader_that_loads_and_is_measured(tmp_path, capsys, checker):
    start, output = CHECKPOINTS / "joint-en", tmp_path / "reader"
    run(train_reader, tmp_path, "--own", EXPORT, "--start", start, "--marks", 1, "--epochs", 2, "--output", output)
    assert "conflicting left out" in capsys.readouterr().out
    before, after = (Checkpoint(folder).weights("adapter") for folder in (start, output))
    assert before.keys() == after.keys()
    assert 0 < max((before[name] - after[name]).abs().max() for name in before) < 0.01

    run(evaluate, tmp_path, "--own", EXPORT, "--checkpoint", output, "--probes", 2, "--output", tmp_path / "f.json")
    figures = json.loads((tmp_path / "f.json").read_text())["own"]
    assert Checkpoint(output).version in figures["models"]
    assert figures["accuracy"]["rows"] == len(read_own(EXPORT))
    assert figures["top_attention_is_marked"]["rows"] > 0


def test_an_export_trains_an_ensemble_with_its_own_word_list(tmp_path, capsys):
    dic, output = tmp_path / "own.dic", tmp_path / "ensemble"
    dic.write_text("%\n1\tbirds\n%\nheron*\t1\n")
    run(
        train_ensemble,
        tmp_path,
        "--own",
        EXPORT,
        "--backbones",
        model_names(Language.EN).embedder,
        "--dic",
        dic,
        "--output",
        output,
    )
    own = FactChecker.load(output)
    assert own.verify("Herons nest here.").models["ensemble"] == Checkpoint(output).version
    assert "birds" in dict(own.explain("Herons nest here.", language="en")["lexicon"])
    run(evaluate_ensemble, tmp_path, "--own", EXPORT, "--checkpoint", output)
    assert "| features: lexicon alone |" in capsys.readouterr().out


class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(1))
        self.steps = 0

    def forward(self, target):
        self.steps += 1
        return {"loss": (self.slope - target).square().sum()}


def test_a_run_resumes_from_its_last_whole_save(tmp_path):
    rows, options = (
        [{"target": float(n)} for n in range(6)],
        {"num_train_epochs": 1, "learning_rate": 0.1, "save_steps": 4},
    )
    whole, resumed = Line(), Line()
    tuning.fit(whole, rows, tmp_path, **options)
    (tmp_path / "checkpoint-6/trainer_state.json").unlink()  # as a kill during that save leaves it
    tuning.fit(resumed, rows, tmp_path, **options)
    assert resumed.steps == 2
    assert resumed.slope.item() == pytest.approx(whole.slope.item())


def test_the_release_gives_a_claim_and_its_twin_for_each_line(capsys):
    rows = grid.wikifactcheck(RELEASE, RELEASE / "evidence", "train")
    assert [(row.claim[-8:], row.labels) for row in rows[:2]] == [("in 1902.", sets.S), ("in 1950.", sets.R)]
    assert len(rows) == 4
    assert "1 lines left out" in capsys.readouterr().out


def test_the_grid_runs_on_the_release_with_a_bert_backbone(tmp_path, capsys):
    folders = ["--release", RELEASE, "--evidence", RELEASE / "evidence"]
    run(grid, tmp_path, *folders, "--backbone", model_names(Language.EN).embedder, "--layers", 1, "--k", 3)
    table = [line for line in capsys.readouterr().out.splitlines() if line.startswith("| ")]
    assert len(table) == 2 + 4 + 1
    assert table[-1] == "| hybrid | budget | joint (default) | 1.000 | 1.000 | 1.000 | 1.000 |"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{not json", "line 1, is not JSON"),
        ('{"claim": "It rained.", "verdict": "supported"}', "has no 'sources'"),
        ('{"claim": "It rained.", "sources": ["It did."], "verdict": "true"}', "row 1: Unknown verdict 'true'"),
    ],
)
def test_a_bad_training_row_is_named(tmp_path, line, message):
    (tmp_path / "own.jsonl").write_text(line)
    with pytest.raises(InputError, match=message):
        read_own(tmp_path / "own.jsonl")


def test_a_steered_row_is_undecided_exactly_when_its_evidence_is_shut_out():
    pairs = [sets.Example(f"Claim{n} holds.", (f"Proof{n} exists.",), sets.S, group="page") for n in range(40)]
    rows = variations.steer(pairs, pairs, random.Random(0))
    shut = [
        row.attention[row.sentences.index(row.claim.replace("Claim", "Proof").replace("holds", "exists"))] < 0.1
        for row in rows
    ]
    assert [row.labels for row in rows] == [sets.N if is_shut else sets.S for is_shut in shut]
    assert set(shut) == {True, False}


def test_not_supported_accepts_either_other_label():
    logits = torch.tensor([[0.5, 0.2, 0.3]]).log()
    assert label_loss(logits, [Row(Bag("", ()), sets.NOT_SUPPORTED)]).item() == pytest.approx(-np.log(0.5))


def test_generated_ranges_hold_the_value_exactly_when_they_are_true():
    numbers, checked = Numbers(random.Random(0), Language.EN), 0
    for true in [True, False] * 500:
        value = numbers.draw("measure")
        words = numbers.describe(value, "measure", true, write=str).split()
        if "between" in words:
            assert (float(words[-3]) <= value <= float(words[-1])) == true
            checked += 1
    assert checked > 100


def test_measures_match_numbers_worked_by_hand():
    true, said = np.array([True, True, True, False]), np.array([True, False, False, False])
    assert intervals.f1(true, said) == 0.5
    assert intervals.balanced_accuracy(true, said) == pytest.approx(2 / 3)
    assert intervals.calibration_error(np.array([1, 0, 1]), np.array([0.95, 0.95, 0.6])) == pytest.approx(1.3 / 3)
