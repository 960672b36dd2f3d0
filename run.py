# /// script
# requires-python = ">=3.11,<3.15"
# ///
"""Installs factcheck in .venv, where that is needed, and starts it. It needs only Python, or only uv: `uv run run.py`.

python run.py                   serve the page
python run.py test [OPTIONS]    run the tests, with pytest's options
python run.py setup             install the tools for tests and training, and stop
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
DEPENDENCIES = ("pyproject.toml", "requirements.txt", "constraints.txt")
TORCH_INDEX = "https://download.pytorch.org/whl"


def succeeds(*arguments: str, quietly: bool = False) -> bool:
    """Run the environment's Python."""
    return Path(PYTHON).exists() and subprocess.run([PYTHON, *arguments], capture_output=quietly).returncode == 0


def pip_install(*arguments: str, quietly: bool = False) -> bool:
    return succeeds("-m", "pip", "install", "--prefer-binary", *arguments, quietly=quietly)


def torch_build() -> str:
    """The newest CUDA that both the NVIDIA card and its driver can run, or else the CPU's build."""
    query = ["nvidia-smi", "--query-gpu=driver_version,compute_cap", "--format=csv,noheader"]
    report = subprocess.run(query, capture_output=True).stdout if shutil.which(query[0]) else b""
    found = re.match(rb"(\d+)[\d.]*, (\d+\.\d+)", report)
    driver, card = map(float, found.groups()) if found else (0, 0)
    if driver >= 580 and card >= 7.5:
        return "cu130"
    return "cu126" if driver >= 528 and 5 <= card < 10 else "cpu"


def install_torch() -> None:
    """PyPI's build brings gigabytes of CUDA on Linux, and has none on Windows. A Mac has only the one build."""
    pinned = next(line for line in (ROOT / "constraints.txt").read_text().split() if line.startswith("torch=="))
    if any(VENV.glob(f"[Ll]ib/**/site-packages/{pinned.replace('==', '-')}*.dist-info")):
        return  # it may be a build that the user chose
    build = torch_build()
    wanted = ("--no-deps", f"{pinned}+{build}")
    print(f"Installing PyTorch's {build} build.", flush=True)
    # A mirror or a folder that pip is set to use comes first.
    if not pip_install(*wanted, quietly=True) and not pip_install(*wanted, "--index-url", f"{TORCH_INDEX}/{build}"):
        print("PyTorch's own index cannot be used. Taking PyPI's build, which is about 3 GB on Linux.", flush=True)


def install(*, tools: bool) -> None:
    digest = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in DEPENDENCIES)).hexdigest()
    stamp = VENV / "installed"
    installed = stamp.read_text() if stamp.exists() and Path(PYTHON).exists() else ""
    if installed == f"{digest} tools" or (installed == digest and not tools):
        return
    if not succeeds("-m", "pip", "--version", quietly=True) and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install the package python3-venv.")
    if sys.platform != "darwin":
        install_torch()
    if not pip_install("--constraint", "constraints.txt", "--editable", ".[train,dev]" if tools else "."):
        sys.exit("The installation failed. docs/install.md lists the platforms that are supported.")
    stamp.write_text(f"{digest} tools" if tools else digest)


def become(*arguments: str) -> None:
    if os.name != "nt":  # where exec would return to the prompt while the program runs
        os.execv(PYTHON, [PYTHON, *arguments])
    sys.exit(subprocess.call([PYTHON, *arguments]))


def main() -> None:
    command, *options = sys.argv[1:] or ["serve"]
    if command not in ("serve", "test", "setup"):
        sys.exit(__doc__)
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        sys.exit(f"This is Python {platform.python_version()}. Use 3.11 to 3.14, or let uv fetch one: uv run run.py")
    if sys.platform == "darwin" and platform.machine() != "arm64":
        sys.exit("PyTorch is no longer built for Intel Macs, or for an Intel Python on a newer Mac: docs/install.md.")
    os.chdir(ROOT)
    install(tools=command != "serve")
    if command == "serve":
        become("-m", "factcheck", "serve", *options)
    elif command == "test":
        become("-m", "pytest", *options)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
