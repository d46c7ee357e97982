"""What `linreg site` publishes, what it refuses, and what it leaves alone."""

import gzip
import json
import re
import subprocess
import sys
import zipfile
from importlib.metadata import version

import nbformat
import pytest
from nbformat import v4

from linreg_cli.main import main
from linreg_cli.site import colab, contents, folder
from linreg_lib.support.bundled import NOTEBOOKS, SOLUTIONS


def refusal(*arguments):
    with pytest.raises(SystemExit) as error:
        main(["site", *map(str, arguments)])
    return str(error.value)


def make(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def everything(site):
    """Yield the name and content of each file, and of each file inside one."""
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        yield path.name, path.read_bytes()
        if path.suffix == ".whl":
            with zipfile.ZipFile(path) as archive:
                yield from ((name, archive.read(name)) for name in archive.namelist())
    bundle = gzip.decompress((site / "jupyter/python/packages.bin").read_bytes())
    index, _, rest = bundle.partition(b"\n")
    at = 0
    for name, size in json.loads(index):
        yield name, rest[at : (at := at + size)]


def test_the_site_holds_no_solution_and_no_output(site):
    notebooks = 0
    for name, content in everything(site):
        assert b"BEGIN SOLUTION" not in content, name
        if name.endswith(".ipynb"):
            notebooks += 1
            assert not any(cell.get("outputs") for cell in json.loads(content)["cells"]), name
    assert notebooks >= 2 * len(list(SOLUTIONS.glob("*.ipynb")))


def test_notebooks_for_colab_are_valid_and_add_one_cell(site):
    for path in site.glob("colab/**/*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        plain = nbformat.read(site / "jupyter/files" / path.relative_to(site / "colab"), 4)
        assert [cell.id for cell in notebook.cells[1:]] == [cell.id for cell in plain.cells]
        assert not re.search(r"\]\([\w/.]+\.ipynb", json.dumps(notebook))


@pytest.mark.parametrize("release", ["0.2.0", version("linreg-lib")])
def test_the_wheel_for_colab_installs_for_each_releases_notebooks(site, tmp_path, release):
    wheel = site / f"colab/linreg_lib-{release}-py3-none-any.whl"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--target", tmp_path, wheel], check=True, capture_output=True)
    code = "import linreg_lib as lr; print(lr.__file__, len(lr.load('black_cherry').x))"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed == f"{tmp_path}/linreg_lib/__init__.py 31\n"


def test_the_set_up_cell_fetches_a_teachers_data(site):
    setup = nbformat.read(site / "colab/our wood.ipynb", 4).cells[0].source
    (address,) = re.findall(r"!curl \S+ (\S+)", setup)
    with zipfile.ZipFile(site / address.removeprefix(colab.UNKNOWN)) as archive:
        assert archive.read("oaks.csv") == (site.parent / "added/oaks.csv").read_bytes()


def test_links_between_notebooks_open_on_colab():
    text = "[next](../05_a.ipynb) and [web](https://example.org/b.ipynb)"
    assert colab.relink(text, "homework", "", "https://colab/") == (
        "[next](https://colab/05_a.ipynb) and [web](https://example.org/b.ipynb)"
    )


def test_a_handout_replaces_the_courses_own_and_has_its_data_beside_it(tmp_path):
    cell = v4.new_code_cell("ours", outputs=[v4.new_output("stream", text="an answer")])
    notebook = nbformat.writes(v4.new_notebook(cells=[cell]))
    make(tmp_path, {"hw1.ipynb": notebook, "d/oaks.csv": "1,2", ".ipynb_checkpoints/a.csv": ""})
    files = contents.gather([tmp_path])
    assert files.keys() - contents.gather([]).keys() == {"d/oaks.csv", "homework/d/oaks.csv"}
    assert b"ours" in files["homework/hw1.ipynb"]
    assert b"an answer" not in files["homework/hw1.ipynb"]


def test_only_a_change_to_the_cells_makes_a_new_edition(tmp_path):
    def edition(source, count):
        cell = v4.new_code_cell(source, execution_count=count)
        nbformat.write(v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
        return json.loads(contents.read(tmp_path / "a.ipynb"))["metadata"]["linreg_edition"]

    assert edition("x = 1", 1) == edition("x = 1", 2) != edition("x = 2", 1)


def test_solutions_are_refused_however_they_come(tmp_path):
    with zipfile.ZipFile(tmp_path / "autograder.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(SOLUTIONS / "hw1.ipynb", "hw1.ipynb")
    for added in (*SOLUTIONS.glob("*.ipynb"), NOTEBOOKS, tmp_path / "autograder.zip"):
        assert "holds solutions" in refusal("--out", tmp_path / "out", "--add", added)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "No such file"),
        ({"a/x.ipynb": "not JSON", "b/y": ""}, "not a notebook"),
        ({"a/x.ipynb": "[]", "b/y": ""}, "not a notebook"),
        ({"a/x.csv": "1", "b/x.csv": "2"}, "Two of the added files"),
        ({"a/100%/x.csv": "1", "b/y": ""}, "Rename it"),
    ],
)
def test_what_cannot_be_added_is_named(tmp_path, files, words):
    make(tmp_path, files)
    assert words in refusal("--out", tmp_path / "out", "--add", tmp_path / "a", tmp_path / "b")


def test_a_missing_tool_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs node and npm" in refusal("--out", tmp_path / "out")


def test_a_failed_download_is_named_and_leaves_the_last_site(site, tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    make(tmp_path, {folder.RECORD: "index.html", "index.html": "old"})
    assert "Could not fetch JupyterLite" in refusal("--out", tmp_path)
    assert (tmp_path / "index.html").read_text() == "old"


def test_a_folder_in_use_is_refused(tmp_path):
    make(tmp_path, {"thesis.tex": "years"})
    assert "not a course site" in refusal("--out", tmp_path)
    assert "is a file" in refusal("--out", tmp_path / "thesis.tex")
    assert folder.names(tmp_path) == {"thesis.tex"}


def test_a_new_site_replaces_the_last_ones_files_and_no_others(tmp_path):
    out = make(tmp_path / "out", {".git/HEAD": "main"})
    folder.check(out)
    folder.replace(make(tmp_path / "1", {"index.html": "1", "files/old.ipynb": ""}), out)
    make(out, {"CNAME": "example.org", "files/mine.csv": "mine"})
    folder.check(out)
    folder.replace(make(tmp_path / "2", {"index.html": "2"}), out)
    kept = {".git/HEAD", "CNAME", "files/mine.csv"}
    assert folder.names(out) == {*kept, "index.html", folder.RECORD}
    with pytest.raises(ValueError, match="would replace your own"):
        folder.replace(make(tmp_path / "3", {"index.html": "3", "files/mine.csv": ""}), out)
    assert (out / "index.html").read_text() + (out / "files/mine.csv").read_text() == "2mine"
