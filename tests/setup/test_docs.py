"""The manual's Python examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda p: p.relative_to(ROOT).as_posix())


def examples(page):
    blocks = FENCED.findall(page.read_text(encoding="utf-8"))
    return "\n".join(code for language, code in blocks if language == "python")


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each([page for page in PAGES if examples(page)])
def test_the_examples_run_in_order_from_an_empty_folder(page, tmp_path):
    script = tmp_path / "examples.py"
    script.write_text(examples(page), encoding="utf-8")
    result = subprocess.run(
        [sys.executable, script],
        cwd=tmp_path,
        env={**os.environ, "MPLBACKEND": "agg", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr


@each(PAGES)
def test_relative_links_lead_to_a_file_and_a_heading(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|src=")(?![a-z]+:)([^)"\s]+)', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor and target.suffix == ".md":
            assert anchor in anchors(target), link
