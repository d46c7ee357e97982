#!/bin/sh
# Install the course into .venv, for the Makefile: install.sh REQUIREMENT PYTHON...
# A .venv is made afresh only if it is missing, has no working pip, or never finished being made.
set -eu
requirement=$1
shift

new_enough() {
    for python in "$@"; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    found=$("$1" --version 2>&1) || found="no Python"
    echo "The course needs Python 3.11 or newer, and found $found." >&2
    echo "Install one from https://www.python.org/downloads/ and try again, or say where it is:" >&2
    echo "    make lab PYTHON=/path/to/python3" >&2
    return 1
}

if [ -e .venv/unfinished ] || ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
    python=$(new_enough "$@")
    "$python" -m venv --clear .venv
    touch .venv/unfinished
fi
echo "Installing into .venv. The first time takes a few minutes." >&2
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$requirement"
rm -f .venv/unfinished
