"""A first start, and a start after a download that was cut short."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import constants

from factcheck.languages.models import model_names
from factcheck.options import Language

CLAIM = "The quarry closed in 1971."
SOURCE = "Walkers use the old track. The quarry closed in 1988 after a landslide."
MODELS = [model_names(Language.EN).backbone, model_names(Language.EN).embedder]


def verify(cache, **settings):
    command = [sys.executable, "-m", "factcheck", "verify", CLAIM, "-", "--json", "--reader", "quick"]
    environment = os.environ | {"HF_HUB_CACHE": str(cache)} | settings
    return subprocess.run(command, input=SOURCE, env=environment, capture_output=True, text=True)


def cache_without(folder, lacking, *patterns):
    """Links to the models that are on disk, less some files of some of them."""
    for name in MODELS:
        repository = "models--" + name.replace("/", "--")
        whole = Path(constants.HF_HUB_CACHE, repository)
        shutil.copytree(whole / "refs", folder / repository / "refs")
        ignore = shutil.ignore_patterns(*patterns) if name in lacking else None
        shutil.copytree(whole / "snapshots", folder / repository / "snapshots", ignore=ignore, copy_function=os.symlink)
    return folder


def test_a_model_that_cannot_be_downloaded_says_what_to_do(tmp_path):
    done = verify(tmp_path, HF_HUB_OFFLINE="1")
    assert done.returncode != 0
    assert "connection to huggingface.co" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(constants.HF_HUB_OFFLINE, reason="it downloads the missing files")
@pytest.mark.parametrize("patterns", [("*token*", "vocab.txt"), ("1_Pooling",)], ids=["tokenizers", "pooling"])
def test_missing_files_are_fetched_and_the_result_is_the_same(checker, tmp_path, patterns):
    expected = checker.verify(CLAIM, [SOURCE], reader="quick")
    result = json.loads(verify(cache_without(tmp_path, MODELS, *patterns)).stdout)
    assert result["verdict"] == "refuted"
    assert result["probabilities"] == pytest.approx(expected.probabilities, abs=0.01)
    assert result["evidence"][-1]["retrieval"] == pytest.approx(expected.evidence[-1].retrieval, abs=0.01)


@pytest.mark.parametrize("name", MODELS)
def test_offline_a_model_without_its_tokenizer_gives_no_verdict(checker, tmp_path, name):
    checker.verify(CLAIM, [SOURCE])  # so that the models are on disk
    done = verify(cache_without(tmp_path, [name], "*token*", "vocab.txt"), HF_HUB_OFFLINE="1")
    assert done.stdout == ""
    assert f"Could not load the model {name!r}" in done.stderr
