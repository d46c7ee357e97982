"""A training set, and how it shows itself."""

from dataclasses import dataclass, field
from itertools import islice

from ..support.inputs import Array

SHOWN, LAST = 5, 3  # how many examples are shown from the top, and from the foot
LISTED = 10  # how many lines of a file a report names


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A training set, with the names and units of its two columns.

    `left_out` gives the reason for each line of the file that did not become an example, and
    `unusual` for each that did, but is worth a look.
    """

    x: Array
    y: Array
    x_label: str
    y_label: str
    source: str = "Data"
    left_out: dict[int, str] = field(default_factory=dict)
    heading: str = ""  # says which line of a file gave the names
    unusual: dict[int, str] = field(default_factory=dict)

    @property
    def labels(self) -> tuple[str, str]:
        """Both labels, as the figures take them."""
        return self.x_label, self.y_label

    def __repr__(self) -> str:
        left_out = f", {_count(len(self.left_out), 'line')} left out" if self.left_out else ""
        count = len(self.x)
        shown = [*range(SHOWN), *range(-LAST, 0)] if count > SHOWN + LAST else list(range(count))
        columns = _column("x", self.x[shown]), _column("y", self.y[shown])
        rows = [f"  {x}    {y}".rstrip() for x, y in zip(*columns, strict=True)]
        if count > len(shown):
            rows.insert(1 + SHOWN, f"  ... {count - len(shown):,} more ...")
        return "\n".join(
            [
                f"{self.source}: {_count(count, 'example')}{left_out}",
                *filter(None, [self.heading]),
                _range("x", self.x_label, self.x),
                _range("y", self.y_label, self.y),
                "",
                *rows,
            ]
        )


def report_left_out(data: Dataset) -> str:
    """Return the first few lines that were left out, each with its reason."""
    kept, left_out = _count(len(data.x), "example"), _count(len(data.left_out), "line")
    return (
        f"{data.source}: kept {kept} and left out {left_out}.{_listed(data.left_out, 'left_out')}"
    )


def report_unusual(data: Dataset, call: str) -> str:
    """Return the lines that were kept but need a look, and the call that leaves them out."""
    return (
        f"{data.source}: kept {_count(len(data.unusual), 'unusual line')}, which may decide the "
        f"result.{_listed(data.unusual, 'unusual')}\n"
        f"To see the result with only the other examples:\n    {call}"
    )


def _listed(reasons: dict[int, str], attribute: str) -> str:
    listed = "".join(f"\n  line {line}: {why}" for line, why in islice(reasons.items(), LISTED))
    if len(reasons) > LISTED:
        listed += f"\n  ... and {len(reasons) - LISTED:,} more, all listed in .{attribute}"
    return listed


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _range(name: str, label: str, values: Array) -> str:
    meaning = "runs" if label == name else f"is {label},"
    return f"{name} {meaning} from {values.min():.7g} to {values.max():.7g}"


def _column(name: str, values: Array) -> list[str]:
    """Return a heading and the values, with their decimal points in line."""
    parts = [f"{value:.7g}".partition(".") for value in values]
    left = max(len(whole) for whole, _, _ in parts)
    texts = [f"{whole:>{left}}{point}{rest}" for whole, point, rest in parts]
    width = max(map(len, texts))
    return [text.ljust(width) for text in (name.rjust(left), *texts)]
