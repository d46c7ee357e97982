"""Print the benchmarks as one Markdown table: `python -m benchmarks.run [AREA ...]`."""

import argparse
import os
import platform
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import psutil

from .harness import Row

AREAS = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
PACKAGES = ["numpy", "scipy", "scikit-learn", "pandas", "matplotlib", "jupyterlab", "nbgrader"]


def machine() -> str:
    """Describe the hardware and the versions that the figures depend on."""
    memory = psutil.virtual_memory().total / 2**30
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"{os.cpu_count()} cores ({processor()}), {memory:.0f} GiB, {platform.system()}.\n"
        f"Python {platform.python_version()}, {versions}."
    )


def processor() -> str:
    """Return the processor's model where Linux gives it, and its architecture otherwise."""
    info = Path("/proc/cpuinfo")
    for line in info.read_text().splitlines() if info.exists() else []:
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.machine()


def figure(value: float) -> str:
    """Round to three significant digits, without an exponent."""
    return f"{float(f'{value:.3g}'):,g}"


def duration(seconds: float) -> str:
    """Write a time in the unit that suits it."""
    if seconds >= 1:
        return f"{figure(seconds)} s"
    return f"{figure(seconds * 1e3)} ms" if seconds >= 1e-3 else f"{figure(seconds * 1e6)} µs"


def ratio(ours: float, peer: float) -> str:
    """Say how our time compares with the peer's."""
    return f"{figure(peer / ours)}× faster" if ours <= peer else f"{figure(ours / peer)}× as long"


def line(area: str, row: Row) -> str:
    """Write one row of the table."""
    versus = ["", ""] if row.peer is None else [duration(row.peer), ratio(row.ours, row.peer)]
    cells = [area, row.name, duration(row.ours), row.peer_name or "", *versus, row.target]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the course beside its peers.")
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of: {', '.join(AREAS)}")
    areas = parser.parse_args().areas or AREAS
    if unknown := set(areas) - set(AREAS):
        parser.error(f"no area called {', '.join(unknown)}. Choose from: {', '.join(AREAS)}")
    print(machine(), end="\n\n")
    print("| Area | What | Ours | Peer | Peer's time | Ratio | Target |")
    print("|---|---|--:|---|--:|--:|---|")
    for area in areas:
        for row in import_module(f"benchmarks.bench_{area}").rows():
            print(line(area, row), flush=True)


if __name__ == "__main__":
    main()
