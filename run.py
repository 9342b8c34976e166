"""Start Treesteps, or test it, setting up whatever is missing first.

python run.py [--classroom] [Streamlit's options]
python run.py test [pytest's options]
"""

import sys

# Ahead of all else, so that an old Python gets this far.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Treesteps needs Python 3.11 or newer, and this is Python "
        + sys.version.split()[0]
        + ". Get a newer one from https://www.python.org/downloads/"
    )

import os
import subprocess
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def make_venv() -> None:
    ready = VENV / "created"
    if ready.exists() and PYTHON.exists():
        return
    print("Making a private Python environment in .venv ...", flush=True)
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            "Could not make .venv: "
            + str(error)
            + "\nOn Debian or Ubuntu, install python3-venv and try again."
        )
    ready.touch()


def install(requirements: str) -> None:
    """A copy of the list in .venv records that it was installed, so later starts are quick."""
    wanted, installed = (HERE / requirements).read_bytes(), VENV / requirements
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print("Installing " + requirements + " (this takes a minute or two, once) ...", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", requirements], cwd=HERE):
        sys.exit("The installation failed. Check the network connection, and try again.")
    installed.write_bytes(wanted)


def run_module(arguments: "list[str]") -> None:
    command = [str(PYTHON), "-m", *arguments]
    os.chdir(HERE)
    if os.name != "nt":
        os.execv(PYTHON, command)  # Takes this process's place, so stopping it stops the app.
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


def main() -> None:
    arguments = sys.argv[1:]
    make_venv()
    install("requirements.txt")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        run_module(["pytest", *arguments[1:]])
    else:
        run_module(["launch", *arguments])


if __name__ == "__main__":
    main()
