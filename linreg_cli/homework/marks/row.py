"""What counts for one student."""

from dataclasses import dataclass, field

from ..storage import safe_name
from ..submissions.platforms import Student
from .receipts import ScoredFile
from .rubric import RubricLine


@dataclass
class Row:
    """One student or team. `key` survives a spreadsheet, which `name` may not."""

    key: str
    name: str
    student: Student  # as the platform last named them
    counted: ScoredFile  # the one that counts, with any written answers that only `sources` have
    sources: dict[str, ScoredFile]  # the file in which each written answer is to be read
    marks: dict[str, float]  # automatic ones, by question
    notes: list[str]
    joined: list["Row"] = field(default_factory=list)  # the rows that the teacher made it from
    gradebook_ids: list[str] = field(default_factory=list)  # those that the teacher gave it
    written: dict[str, float | None] = field(default_factory=dict)
    by_hand: float | None = None  # typed in place of the automatic marks
    held: dict[str, str] = field(default_factory=dict)  # why a typed mark cannot be used as it is
    comment: str = ""
    comments: dict[str, str] = field(default_factory=dict)  # by question
    # Which rubric lines each answer earned, if they add up to its mark.
    lines: dict[str, dict[RubricLine, bool]] = field(default_factory=dict)

    @property
    def parts(self) -> list["Row"]:
        """The rows that it would be without any join. Each has a line of its own in the sheet."""
        return self.joined or [self]

    @property
    def graded(self) -> bool:
        return not self.counted.reason

    @property
    def page(self) -> str:
        """Where the feedback page is, in the marks folder."""
        safe = safe_name(self.name)
        return f"feedback/{safe}.html" if safe == self.name else f"feedback/{safe}_{self.key}.html"

    @property
    def auto_total(self) -> float | None:
        return sum(self.marks.values()) if self.graded and self.by_hand is None else self.by_hand

    @property
    def total(self) -> float | None:
        """The final mark, once every written answer has one."""
        marked = [mark for mark in self.written.values() if mark is not None]
        if self.auto_total is None or self.held or len(marked) < len(self.written):
            return None
        return self.auto_total + sum(marked)
