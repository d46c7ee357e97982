"""Putting a new site in the user's folder, where only the last site's files may be replaced."""

import shutil
from pathlib import Path

RECORD = ".linreg-site"
"""Lists the files that the last build wrote."""


def names(folder: Path) -> set[str]:
    """Return the path of every file in `folder`."""
    return {p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file()}


def check(out: Path) -> None:
    """Refuse a folder that is in use for something else."""
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Give --out a new folder.")
    if not (out / RECORD).exists() and any(out.glob("[!.]*")):
        raise ValueError(f"{out} has files in it that are not a course site. Give another --out.")


def replace(site: Path, out: Path) -> None:
    """Copy `site` into `out`, removing the last site's files and keeping any others."""
    record = out / RECORD
    old = set(record.read_text(encoding="utf-8").splitlines()) if record.exists() else set()
    new, present = names(site), names(out)
    if theirs := sorted((present - old) & new):
        raise ValueError(f"The site would replace your own {out / theirs[0]}. Move it first.")
    out.mkdir(parents=True, exist_ok=True)
    record.write_text("\n".join(sorted(old | new)), encoding="utf-8")  # in case of an interruption
    for name in present & old:
        (out / name).unlink()
    shutil.copytree(site, out, dirs_exist_ok=True)
    record.write_text("\n".join(sorted(new)), encoding="utf-8")
