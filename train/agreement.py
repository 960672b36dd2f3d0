"""How often the default device and precision give the verdict that float32 on the CPU gives."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from factcheck.options import Language
from train import command
from train.files import json_lines
from train.verifier import mixture

REFERENCE = {"FACTCHECK_DEVICE": "cpu", "FACTCHECK_PRECISION": "float32"}


def same_verdicts(rows: Path, folder: Path) -> list[bool]:
    """Run a batch file both ways. Each takes a process, since a process chooses its precision once."""
    verdicts = []
    for name, settings in (("default", {}), ("reference", REFERENCE)):
        output = folder / f"{name}.jsonl"
        batch = [sys.executable, "-m", "factcheck", "batch", str(rows), "--output", str(output)]
        subprocess.run(batch, env=os.environ | settings, check=True)
        verdicts.append([row["verdict"] for row in json_lines(output)])
    return [ours == reference for ours, reference in zip(*verdicts, strict=True)]


def main(argv: list[str] | None = None) -> None:
    parser = command.parser(__doc__)
    parser.add_argument("--rows", type=int, default=80, help="from each tuning set")
    options = parser.parse_args(argv)
    if not options.data:
        parser.error("give --data")
    lines = [
        json.dumps({"claim": e.claim, "sources": e.texts, "language": language}) + "\n"
        for language in Language
        for examples in mixture.tuning_sets(options.data, language).values()
        for e in command.sample(examples, options.rows, options.seed)
    ]
    with TemporaryDirectory() as name:
        rows = Path(name) / "rows.jsonl"
        rows.write_text("".join(lines), encoding="utf-8")
        same = same_verdicts(rows, Path(name))
    print(f"{sum(same)} of {len(same)} verdicts agree")


if __name__ == "__main__":
    command.run(main)
