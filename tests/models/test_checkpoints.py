import json
import shutil

import pytest
from safetensors.torch import load_file, save_file

from factcheck import FactChecker, ModelError
from factcheck.paths import CHECKPOINTS
from factcheck.runtime.checkpoint import WEIGHTS, Checkpoint


def edited_copy(folder, **changes):
    shutil.copytree(CHECKPOINTS / "joint-en", folder)
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | changes))
    return folder


def test_checkpoints_are_small_hold_no_pickle_and_have_cards():
    files = [path for path in CHECKPOINTS.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".safetensors", ".json", ".dic", ".md"}
    assert max(path.stat().st_size for path in files) < 10_000_000
    assert sum(path.stat().st_size for path in files) < 60_000_000
    assert all((path.parent / "README.md").exists() for path in files)


def test_an_own_checkpoint_replaces_the_shipped_one(checker, tmp_path):
    claim = "The kiln is fired weekly."
    shipped = checker.verify(claim, [claim])
    own = FactChecker.load(edited_copy(tmp_path / "own", temperature=50)).verify(claim, [claim], reader="quick")
    assert own.probabilities["supported"] < 0.5 < shipped.probabilities["supported"]
    assert own.models["reader"] != shipped.models["reader"]


def test_a_reader_of_format_1_reads_alone_and_marks_the_missing_words(tmp_path):
    shipped = Checkpoint(CHECKPOINTS / "joint-en")
    weights = {key: value for key, value in load_file(shipped.folder / WEIGHTS).items() if ".doubt." not in key}
    config = {key: value for key, value in shipped.config.items() if key not in ("doubts", "consults")}
    save_file(weights, tmp_path / WEIGHTS)
    (tmp_path / "config.json").write_text(json.dumps(config | {"format": 1}))
    result = FactChecker.load(tmp_path).verify("The kiln closed in 1950.", "The kiln closed in 1962.")
    assert (result.verdict, [span.text for span in result.spans]) == ("refuted", ["1950"])
    assert result.models["reader"] == Checkpoint(tmp_path).version


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    with pytest.raises(ModelError, match="format 99"):
        FactChecker.load(edited_copy(tmp_path / "later", format=99))


def test_a_folder_that_is_no_checkpoint_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        FactChecker.load(tmp_path)
