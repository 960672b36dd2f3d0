import json
import shutil

import pytest

from factcheck import FactChecker, ModelError
from factcheck.paths import CHECKPOINTS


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
    own = FactChecker.load(edited_copy(tmp_path / "own", temperature=50)).verify(claim, [claim])
    assert own.probabilities["supported"] < 0.5 < shipped.probabilities["supported"]
    assert own.models["reader"] != shipped.models["reader"]


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    with pytest.raises(ModelError, match="format 99"):
        FactChecker.load(edited_copy(tmp_path / "later", format=99))


def test_a_folder_that_is_no_checkpoint_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        FactChecker.load(tmp_path)
