"""What the user asks of a file, and the refusal that proposes asking something else."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

Choice: TypeAlias = str | int | None
"""A column's name, its position counting from 1, or None to leave the choice open."""

Cure: TypeAlias = tuple[str, dict[str, Any]]
"""A condition, and the arguments to give if that holds."""


class Request(NamedTuple):
    """The arguments of `load`."""

    x: Choice
    y: Choice
    header: int | None
    lines: tuple[int, int | None] | None
    skip: Sequence[int] | None
    sheet: str | None
    decimal: str | None
    missing: Sequence[float] | None
    encoding: str | None

    @property
    def span(self) -> slice:
        """The lines that may hold examples, as a slice of all the lines."""
        first, last = self.lines or (1, None)
        return slice(max(first - 1, self.header or 0), last)

    def skipping(self, lines: Iterable[int]) -> dict[str, Any]:
        """Return the argument that leaves out these lines as well."""
        return {"skip": sorted([*(self.skip or []), *lines]) or None}

    def as_call(self, typed: str) -> str:
        """Return the call that makes this request of a file, for the user to copy."""
        given = (
            f", {name}={value!r}" for name, value in self._asdict().items() if value is not None
        )
        return f"lr.load({typed!r}{''.join(given)})"


class RefusalError(ValueError):
    """A table is not plain."""

    def __init__(self, message: str, *cures: Cure) -> None:
        super().__init__(message)
        self.cures = cures
