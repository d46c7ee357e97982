"""What running one file found."""

from dataclasses import dataclass, field

from linreg_lib.checks import Result


@dataclass(frozen=True, kw_only=True)
class Scorecard:
    """A result for each question in one file. If it could not be graded, `reason` says why."""

    reason: str = ""
    warning: str = ""  # for the teacher
    ids: list[str] = field(default_factory=list)  # the student ids that earned its marks
    results: dict[str, Result] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # the lines that failed
    written: dict[str, str] = field(default_factory=dict)
    once_right: list[str] = field(default_factory=list)  # by its saved outputs, which earn nothing
    missing_modules: list[str] = field(default_factory=list)  # if it has lost any marks
