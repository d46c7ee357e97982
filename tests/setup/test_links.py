"""`linreg links`. The expected forms are BinderHub's /v2/ routes and nbgitpuller's /git-pull."""

import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest

from linreg_cli.links import site_address
from linreg_cli.main import main

OPEN = "?urlpath=lab%2Ftree%2Fnotebooks%2F01_supervised_learning.ipynb"


@pytest.fixture
def links(capsys):
    def printed(*arguments):
        main(["links", *arguments])
        return capsys.readouterr().out

    return printed


@pytest.fixture
def git(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    return lambda command: subprocess.run(["git", *command.split()], check=True)


@pytest.mark.parametrize(
    ("address", "spec"),
    [
        ("https://github.com/owner/course", "gh/owner/course/HEAD"),
        ("https://github.com/owner/course.git/", "gh/owner/course/HEAD"),
        (" http://www.GitHub.com/owner/course?tab=readme#top ", "gh/owner/course/HEAD"),
        ("github.com/owner/course", "gh/owner/course/HEAD"),
        ("git@github.com:owner/course.git", "gh/owner/course/HEAD"),
        ("git@github.com:2026/course.git", "gh/2026/course/HEAD"),
        ("ssh://git@ssh.github.com:443/owner/course.git", "gh/owner/course/HEAD"),
        ("https://github.com/owner/course/tree/spring", "gh/owner/course/spring"),
        ("https://github.com/owner/tree", "gh/owner/tree/HEAD"),
        ("git@gitlab.com:school/maths/course.git", "gl/school%2Fmaths%2Fcourse/HEAD"),
        ("https://gitlab.com/a/b/course/-/tree/spring?ref_type=heads", "gl/a%2Fb%2Fcourse/spring"),
        (
            "https://example.org:8443/a/b.git",
            "git/https%3A%2F%2Fexample.org%3A8443%2Fa%2Fb.git/HEAD",
        ),
        ("ssh://git@example.org:2222/a/b.git", "git/https%3A%2F%2Fexample.org%2Fa%2Fb.git/HEAD"),
    ],
)
def test_binder_link_and_badge(links, address, spec):
    link = f"https://mybinder.org/v2/{spec}{OPEN}"
    lines = links(address).splitlines()
    assert link in lines
    assert f"[![Open in Binder](https://mybinder.org/badge_logo.svg)]({link})" in lines


@pytest.mark.parametrize(
    ("hub", "home"),
    [
        ("https://hub.example.org/", "https://hub.example.org"),
        ("hub.example.org", "https://hub.example.org"),
        ("https://example.org/jupyter/hub/home", "https://example.org/jupyter"),
        ("http://example.org:8000/user/one/lab?token=SECRET", "http://example.org:8000"),
    ],
)
def test_hub_link(links, hub, home):
    link = links("git@github.com:owner/course.git", "--hub", hub, "--branch", "a&b").split()[-1]
    assert link.startswith(f"{home}/hub/user-redirect/git-pull?")
    assert parse_qs(urlsplit(link).query) == {
        "repo": ["https://github.com/owner/course"],
        "urlpath": ["lab/tree/course/notebooks/01_supervised_learning.ipynb"],
        "branch": ["a&b"],
    }


@pytest.mark.parametrize(
    "address",
    [
        "https://SECRET@github.com/owner/course",
        "https://one:SECRET@example.org/owner/course",
        "https://one@example.org:SECRET#?@example.org/owner/course",
        "https://example.org/owner/course?who=one@example.org/SECRET",
        "https://example.org/owner/course?private_token=SECRET",
    ],
)
def test_credentials_are_never_printed(links, address):
    printed = links(address)
    assert "owner/course" in printed
    assert "secret" not in printed.lower()


@pytest.mark.parametrize(
    "address",
    [
        "/srv/git/course.git",
        "../course",
        r"C:\course",
        "file:///srv/course",
        "owner/course",
        "git@alias:owner/course",
        "https://SECRET@github.com/owner",
        "https://student.one:12/SECRET@example.org/owner/course",
        "https://github.com/owner/course/blob/main/README.md",
        "https://gitlab.com/owner/course/-/blob/main/README.md",
        "https://github.com/owner/course)[x](y",
    ],
)
def test_an_address_that_cannot_work_is_refused_without_being_repeated(links, address):
    with pytest.raises(SystemExit, match=r"^linreg: .*address") as error:
        links(address)
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize(
    ("path", "site"),
    [
        ("Owner/Course", "https://owner.github.io/Course/"),
        ("Owner/owner.github.io", "https://owner.github.io/"),
    ],
)
def test_the_site_and_colab(links, path, site):
    lines = links(f"git@github.com:{path}.git").splitlines()
    colab = f"https://colab.research.google.com/github/{path}/blob/linreg-colab"
    assert {site, f"{colab}/01_supervised_learning.ipynb", f"{colab}/homework/hw2.ipynb"} < {*lines}


def test_off_github_there_is_no_address_to_guess(links):
    assert "github" not in links("https://gitlab.com/owner/course")


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("example.org/course", "https://example.org/course/"),
        ("https://one:SECRET@example.org/a b/index.html?x#y", "https://example.org/a%20b/"),
        ("http://example.org:8000/$(x);y", "http://example.org:8000/%24%28x%29%3By/"),
    ],
)
def test_a_sites_address_is_made_fit_for_the_set_up_cell(given, address):
    assert site_address(given) == address


def test_a_clone_supplies_its_remote_and_branch(links, git):
    git("init --quiet --initial-branch term/spring")
    git("remote add origin https://one:SECRET@github.com/owner/course.git")
    assert f"/gh/owner/course/term/spring{OPEN}" in links()
    assert "SECRET" not in links()
    assert f"/gh/owner/course/autumn{OPEN}" in links("--branch", "autumn")


def test_without_a_remote_it_asks_for_the_address(links, git):
    with pytest.raises(SystemExit, match="not a clone with a remote"):
        links()
    git("init --quiet")
    with pytest.raises(SystemExit, match="not a clone with a remote"):
        links()
