"""`linreg links`: the addresses of a published copy: its site, Colab, Binder and a hub."""

import argparse
import re
import subprocess
from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode, urlsplit

from linreg_lib.support.bundled import NOTEBOOKS

from .start import FIRST_LESSON, learner_notebooks

BINDER = "https://mybinder.org"
COLAB = "https://colab.research.google.com"
LESSON = f"notebooks/{FIRST_LESSON}"

_ADDRESS = re.compile(
    r"""(?:(?P<scheme>https?|ssh|git|git\+ssh)://)?
        (?:[^/]*@)?                                 # a user name, password or token: never kept
        (?P<host>[\w-]+(?:\.[\w-]+)+)
        (?(scheme)(?P<port>:\d+)?/|[:/]/?)          # with no scheme, git@host:path
        (?P<path>[\w.~%+/-]+?)/*
        (?:[?\#].*)?""",
    re.VERBOSE | re.IGNORECASE,
)
_SAME_HOST = re.compile(r"^(?:www|ssh|altssh)\.(?=(?:github|gitlab)\.com$)")
_BRANCH_PAGE = re.compile(r"(.+?/.+?)(?:/-)?/tree/([^/]+)")


@dataclass(frozen=True)
class Repository:
    """Where a repository can be read on the web. With no branch, its default one is meant."""

    site: str
    path: str
    branch: str | None = None

    @property
    def url(self) -> str:
        """The address to clone."""
        return f"{self.site}/{self.path}"


def add_command(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `links` to `linreg`."""
    parser = subparsers.add_parser(
        "links",
        help="print the site, Colab, Binder and JupyterHub links for your copy of the course",
        description="Print links that open the course from a public repository.",
    )
    parser.add_argument("url", nargs="?", metavar="URL", help="default: this clone's remote")
    parser.add_argument("--branch", help="default: this clone's branch, or URL's default branch")
    parser.add_argument("--hub", help="your JupyterHub, such as https://hub.example.org")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    """Carry out `linreg links`."""
    repository = parse(args.url) if args.url else this_clone()
    repository = replace(repository, branch=args.branch or repository.branch)
    branch = f"branch {repository.branch}" if repository.branch else "the default branch"
    binder = binder_link(repository)
    hub = hub_link(repository, args.hub or "YOUR-HUB")
    if colab := colab_folder(repository):
        print("These work once the Site workflow has run on GitHub: see docs/site.md.")
        print(f"\nThe site, for the whole class:\n{pages_link(repository)}\n\nColab:")
        for notebook in learner_notebooks():
            print(colab + quote(notebook.relative_to(NOTEBOOKS).as_posix()))
    else:
        print("Off GitHub, publish the folder that `linreg site` writes. It has Colab's notebooks.")
    print(f"\nThese open {branch} of {repository.url}, once it is pushed and public.")
    print(f"\nBinder:\n{binder}")
    print(f"\nBinder badge, for README.md:\n[![Open in Binder]({BINDER}/badge_logo.svg)]({binder})")
    print(f"\nJupyterHub with nbgitpuller{'' if args.hub else ' (--hub fills in YOUR-HUB)'}:")
    print(hub)


def this_clone() -> Repository:
    """Return the remote and the branch of the clone that holds the current folder."""

    def git(*arguments: str) -> str:
        return subprocess.run(["git", *arguments], capture_output=True, text=True).stdout.strip()

    remote = git("ls-remote", "--get-url")
    if not remote:
        raise ValueError(
            "This folder is not a clone with a remote. Give the repository's address: "
            "linreg links https://github.com/OWNER/REPOSITORY"
        )
    return replace(parse(remote), branch=git("branch", "--show-current") or None)


def parse(address: str) -> Repository:
    """Read an https, ssh or scp-style address. Errors do not repeat it: it may hold a token."""
    parts = _ADDRESS.fullmatch(address.strip())
    if not parts:
        raise ValueError(
            "The repository's address is not one that Binder or a hub could reach. Give its page "
            "on the web: linreg links https://github.com/OWNER/REPOSITORY"
        )
    host, scheme = _SAME_HOST.sub("", parts["host"].lower()), (parts["scheme"] or "").lower()
    path, branch = parts["path"], None
    if page := _BRANCH_PAGE.fullmatch(path):
        path, branch = page.groups()
    if "/-/" in path or (host == "github.com" and path.count("/") != 1):
        raise ValueError("Give the address of the repository's front page, and --branch if needed.")
    if host in ("github.com", "gitlab.com"):
        return Repository(f"https://{host}", path.removesuffix(".git"), branch)
    on_the_web = scheme in ("http", "https")
    site = f"{scheme}://{host}{parts['port'] or ''}" if on_the_web else f"https://{host}"
    return Repository(site, path, branch)


def pages_link(repository: Repository) -> str:
    """Return where GitHub Pages publishes a repository. It redirects to a domain of one's own."""
    owner, name = repository.path.split("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def colab_folder(repository: Repository) -> str | None:
    """Return the address under which Colab opens what site.yml pushes. It reads only GitHub."""
    on_github = repository.site == "https://github.com"
    return f"{COLAB}/github/{repository.path}/blob/linreg-colab/" if on_github else None


def site_address(given: str) -> str:
    """Return a site's address as a folder's, with no password, and safe in a shell command."""
    parts = urlsplit(given.strip() if "://" in given else f"https://{given.strip()}")
    host = parts.netloc.rpartition("@")[2]
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.-]+(:\d+)?", host):
        raise ValueError("Give the site's address on the web, as in https://example.org/course/")
    path = quote(parts.path.removesuffix("index.html").rstrip("/"), safe="/%")
    return f"{parts.scheme}://{host}{path}/"


def binder_link(repository: Repository) -> str:
    """Return the address that launches lesson 1 on Binder."""
    spec = {
        "https://github.com": f"gh/{repository.path}",
        "https://gitlab.com": f"gl/{quote(repository.path, safe='')}",
    }.get(repository.site, f"git/{quote(repository.url, safe='')}")
    query = urlencode({"urlpath": f"lab/tree/{LESSON}"})
    return f"{BINDER}/v2/{spec}/{quote(repository.branch or 'HEAD')}?{query}"


def hub_link(repository: Repository, hub: str) -> str:
    """Return the address that pulls the course into a student's hub account and opens lesson 1."""
    # People copy a hub's address from the browser, with their own page and token on the end.
    parts = urlsplit(hub if "://" in hub else f"https://{hub}")
    prefix = re.split(r"/(?:hub|user)(?:/|$)", parts.path)[0].rstrip("/")
    home = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{prefix}"
    folder = repository.path.rpartition("/")[2]
    query = {"repo": repository.url, "urlpath": f"lab/tree/{folder}/{LESSON}"}
    if repository.branch:
        query["branch"] = repository.branch
    return f"{home}/hub/user-redirect/git-pull?{urlencode(query)}"
