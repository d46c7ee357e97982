#!/usr/bin/env bash
# Gradescope runs this once, as root. Its Python can be older than the course's, so uv fetches one.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
root=$(dirname "$source")

# The default image is Ubuntu's. The others are Fedora's or its relatives.
if command -v apt-get; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y bubblewrap python3-venv
else
    "$(command -v dnf || command -v yum)" install -y bubblewrap python3-pip
fi
python3 -m venv "$root/tools"
"$root/tools/bin/pip" install --upgrade pip  # an old one cannot use uv's wheels
"$root/tools/bin/pip" install uv
export UV_PYTHON_INSTALL_DIR="$root/python"
"$root/tools/bin/uv" venv --python ">=3.11,<3.14" "$root/venv"
"$root/tools/bin/uv" pip install --compile-bytecode --python "$root/venv" -r "$source/requirements.txt"

# The library moves out of source/, which students' code must not be able to read.
cp -r "$source/library" "$root/library"

# If anything is missing, fail now and not at a student's first submission.
cd "$root/library"
"$root/venv/bin/python" -m linreg_cli.homework.gradescope.autograder "$root" --try
