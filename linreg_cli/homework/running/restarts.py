"""Get to the end of a notebook, whatever it does to Python.

A step that hangs or kills the session is left out, and the notebook starts again without it.
"""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..cells import Ungradable
from ..sandbox.server import Sandbox
from ..sandbox.session import Lost, Session, TooSlow

_TOTAL_IN_LIMITS = 15
_MOST_RESTARTS = 100
_MOST_REQUESTS = 100_000

_Done = TypeVar("_Done")


class OutOfTime(Ungradable):
    """The submission as a whole has had all that it may."""


@dataclass
class Restarts:
    """One submission's sessions, and what is remembered from each to the next."""

    sandbox: Sandbox
    files: Mapping[str, bytes]
    seconds: float
    until: float
    fatal: dict[Hashable, str] = field(default_factory=dict)  # steps to leave out, and why
    _deaths: Counter[Hashable] = field(default_factory=Counter)
    _spent: float = 0
    _requests: int = 0
    _step: Hashable = None
    _conversing: bool = False
    _session: Session = field(init=False)

    def complete(self, attempt: Callable[[], _Done]) -> _Done:
        """Call `attempt` with a new session, as often as it takes for it to return."""
        while self._deaths.total() < _MOST_RESTARTS:
            with self.sandbox.session(self.files, self.until) as self._session:
                try:
                    return attempt()
                except Lost as lost:
                    self._deaths[self._step] += 1
                    # One death may be the machine's doing, so it takes two to blame a step.
                    if isinstance(lost, TooSlow) or self._deaths[self._step] > 1:
                        self.fatal[self._step] = str(lost)
                finally:
                    self._spent += self._session.seconds
                    self._conversing = False
        raise OutOfTime("Its code crashes Python again and again.")

    def ask(self, step: Hashable, *request: object) -> Any:
        """Return the session's reply, or None if this step has been left out.

        `step` is a label, by which a request that kills the session is known again. `request` is
        the name of a method of the sandbox's `Shell`, followed by its arguments.
        """
        if step in self.fatal:
            return None
        allowed = _TOTAL_IN_LIMITS * self.seconds
        if self._spent + self._session.seconds > allowed:
            raise OutOfTime(f"Its code had not finished after {allowed:g} seconds in all.")
        if time.monotonic() > self.until:
            raise OutOfTime("Its code had not finished when the time ran out.")
        self._requests += not self._conversing
        if self._requests > _MOST_REQUESTS:
            raise OutOfTime(f"It had not finished after {_MOST_REQUESTS:,} statements and calls.")
        self._step = step
        return self._session.ask(self.seconds, *request)

    def converse(self, step: Hashable, respond: Callable[[str], Any], *request: object) -> Any:
        """Ask, and meet each question that comes back before the reply does, within one limit."""
        reply, started = self.ask(step, *request), time.monotonic()
        while isinstance(reply, dict):
            self._conversing = True
            if time.monotonic() - started > self.seconds:
                self._spent += self.seconds
                raise TooSlow(f"was still running after {self.seconds:g} seconds")
            reply = self.ask(step, "result", respond(str(reply.get("check"))))
        self._conversing = False
        return reply
