import json
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

from factcheck.languages.models import model_names
from factcheck.options import Language
from factcheck.paths import CHECKPOINTS

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


def test_the_python_example_runs():
    (example,) = blocks("python")
    names = {}
    exec(example, names)
    assert names["result"].verdict == "refuted"


def test_the_command_line_example_gives_the_json_that_python_gives(checker):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(blocks("sh")[1], shell=True, env=os.environ | {"PATH": path}, capture_output=True, check=True)
    printed, expected = (
        json.loads(done.stdout),
        checker.verify("The mill closed in 1950.", "The mill closed in 1962.\n"),
    )
    assert printed["verdict"] == "refuted"
    assert printed.keys() == expected.to_dict().keys()
    assert printed["models"] == expected.models


def test_a_space_preloads_every_backbone():
    front = yaml.safe_load(README.split("---\n")[1])
    configs = "".join(path.read_text() for path in CHECKPOINTS.glob("*/config.json"))
    needed = {
        model_names(Language.EN).embedder,
        model_names(Language.ES).embedder,
        *re.findall(r'"backbone": "(.*?)"', configs),
    }
    assert {entry.split()[0] for entry in front["preload_from_hub"]} == needed
    assert len(front["short_description"]) <= 60
    assert (ROOT / front["app_file"]).exists()


def test_links_between_the_docs_resolve():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *CHECKPOINTS.glob("*/README.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
