"""environment.yml, which conda and Binder read, stays in step with pyproject.toml."""

import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PYTHON, *PACKAGES, PIP, FROM_PIP = yaml.safe_load((ROOT / "environment.yml").read_text())[
    "dependencies"
]


def test_it_lists_the_same_packages_with_the_same_bounds():
    # conda-forge's "matplotlib" adds Qt, which notebooks do not use.
    packages = [package.replace("matplotlib-base", "matplotlib") for package in PACKAGES]
    assert sorted(packages) == sorted(PROJECT["dependencies"])


def test_it_names_one_supported_python_as_binder_requires():
    name, version = PYTHON.split("=")
    assert name == "python"
    assert version in SpecifierSet(PROJECT["requires-python"])


def test_it_installs_the_course_itself():
    assert (PIP, FROM_PIP) == ("pip", {"pip": ["-e ."]})


def test_no_folder_hides_it_from_binder():
    assert not (ROOT / "binder").exists()
    assert not (ROOT / ".binder").exists()


def test_installing_on_colab_replaces_nothing():
    lines = (ROOT / "tests/colab.txt").read_text().splitlines()
    colab = dict(line.split("==") for line in lines if not line.startswith("#"))
    shared = [need for need in map(Requirement, PROJECT["dependencies"]) if need.name in colab]
    assert {"ipykernel", "ipywidgets"} <= {need.name for need in shared}
    assert [need for need in shared if colab[need.name] not in need.specifier] == []
