"""Sift the rows of numbers: leave out summaries and codes, and name the rows to look at."""

from collections.abc import Sequence

import numpy as np

from ...support.inputs import Array
from .cells import has_digit, quote
from .columns import Column
from .labels import find_labelled, has_summary_word, label_of, words_of
from .layout import Table
from .outliers import far_values, find_codes, find_strays, lowest_nines
from .request import RefusalError, Request
from .totals import FOOT, find_totals, top_and_foot


class Sieve:
    """The rows that may still be examples: their `lines`, and their x and y in `values`."""

    def __init__(self, table: Table, chosen: tuple[Column, Column], by_line: Array) -> None:
        self._table, self._chosen = table, chosen
        self._first_column = min(column.index for column in chosen)
        self.lines = np.flatnonzero(np.isfinite(by_line).any(axis=0))
        self.values = by_line.take(self.lines, axis=1)
        self.left_out: dict[int, str] = {}
        self.unusual: dict[int, str] = {}

    def drop_summaries(self, request: Request) -> None:
        """Leave out the summaries, and then the rows that lack x or y but counted in a total."""
        count = len(self.lines)
        found = self._labelled(top_and_foot(count))
        if any(0 < row < count - FOOT for row in found):  # there are groups, so read every label
            found = self._labelled(range(count))
        self._drop(found)
        # A grand total shows once the subtotals are gone. Whoever names the last line has looked.
        while not request.span.stop and (found := find_totals(self.values)):
            self._drop(found)
        self._remove(np.flatnonzero(np.isnan(self.values).any(axis=0)).tolist())

    def refuse_rows_under_summary(self, request: Request) -> None:
        """Ask about a few rows under the table's summary, which may be further statistics."""
        reasons = self.left_out.values()
        has_groups = len(set(reasons)) < len(reasons)
        if request.span.stop or has_groups or not reasons:
            return
        summary = min(self.left_out)
        under = self.lines[self.lines > summary].tolist()
        if 0 < len(under) < min(FOOT, len(self.lines)):
            raise RefusalError(
                f"Line {under[0]} is under the summary on line {summary}, so it may be one too.",
                ("the examples end above the summary", request.skipping(under)),
                ("they go on below it", {"lines": (request.span.start + 1, under[-1])}),
            )

    def name_row_set_apart(self) -> None:
        """Name a last row that may be a summary, although neither label nor value shows it."""
        if len(self.lines) < 4 or not any(words_of(self._label(-1))):
            return
        usual_step, last_step = np.diff(self.lines[-3:])
        first_label = self._label(0)
        if last_step > usual_step and next(self._table.rows(self.lines[-1] - 2)).is_blank():
            self._name(-1, "it stands apart, under an empty row")
        elif has_digit(first_label) and not any(words_of(first_label)):
            self._name(-1, "its label is a word, where the first row has a number")

    def sift_far_values(self, missing: Sequence[float] | None) -> None:
        """Leave out the codes for 'missing', and name other far rows that would decide the line."""
        known: list[float] = []
        for axis, column in enumerate(self._chosen):
            for code in lowest_nines(self.values[axis]) if missing is None else missing:
                rows = np.flatnonzero(self.values[axis] == code).tolist()
                why = f"{column} has {code:.7g}, taken as a code for 'missing'"
                self._drop(dict.fromkeys(rows, why))
                known.append(code)
        doubtful: dict[float, str] = {}  # each value that may be a code, and where it first is
        for column, values in zip(self._chosen, self.values, strict=True):
            if not (far := far_values(values)):
                continue
            for code in find_codes(values, far):
                line = self.lines[values == code].min()
                doubtful.setdefault(code, f"Line {line}, {column}: {code:.7g}")
            for row in find_strays(values, far):
                self._name(row, f"{column} has {values[row]:.7g}, far from the other values")
        if doubtful and missing is None:
            raise RefusalError(
                f"{next(iter(doubtful.values()))} is far outside the other values.",
                ("it is a code for 'missing'", {"missing": _as_typed([*known, *doubtful])}),
                ("it is a measurement", {"missing": _as_typed(known)}),
            )

    def _labelled(self, rows: Sequence[int]) -> dict[int, str]:
        # Splitting rows into cells is slow, and most tables have no such word anywhere.
        if not has_summary_word(" ".join(map(self._table.text, self.lines[rows].tolist()))):
            return {}
        return find_labelled(self.values, {row: self._label(row) for row in rows})

    def _label(self, row: int) -> str:
        cells = next(self._table.rows(self.lines.item(row) - 1)).cells
        return label_of(cells, self._first_column)

    def _name(self, row: int, why: str) -> None:
        label = self._label(row)
        self.unusual.setdefault(self.lines.item(row), f"{quote(label)}: {why}" if label else why)

    def _drop(self, reasons: dict[int, str]) -> None:
        self.left_out |= {self.lines.item(row): why for row, why in reasons.items()}
        self._remove([*reasons])

    def _remove(self, rows: list[int]) -> None:
        if rows:
            self.lines = np.delete(self.lines, rows)
            self.values = np.delete(self.values, rows, axis=1)


def _as_typed(codes: list[float]) -> list[float]:
    """Return each code once, and a whole one as 999 and not 999.0."""
    return [code if code % 1 else int(code) for code in sorted(set(codes))]
