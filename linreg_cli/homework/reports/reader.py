"""What the pages need from each notebook. It is worked out once, and kept in the marks folder."""

import hashlib
import json
import mimetypes
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..editions.assignment import Assignment
from ..marks.receipts import ScoredFile
from ..marks.row import Row
from ..storage import write
from ..submissions.written import Handout
from .answer import answer_html
from .copying import Excerpt, SharedText
from .pictures import address
from .prose import to_html
from .published import Published
from .reteach import FirstMistakes, first_mistakes

FOLDER = ".reports"


@dataclass(frozen=True)
class Reading:
    answers: dict[str, Markup]  # by question, and under ELSEWHERE; absent if there is none
    first_mistakes: FirstMistakes
    published_code: list[SharedText]


class Reader:
    def __init__(self, assignment: Assignment, out: Path) -> None:
        self._assignment, self._out = assignment, out
        self._used: set[Path] = set()
        self._version = hashlib.sha256(assignment.digest.encode())
        here = Path(__file__).parent
        for source in sorted([*here.glob("*.py"), *here.with_name("submissions").glob("*.py")]):
            self._version.update(source.read_bytes())

    @cached_property
    def published(self) -> Published:
        return Published(self._assignment)

    @cached_property
    def _handout(self) -> Handout:
        return Handout(self._assignment)

    def read(self, row: Row) -> Reading:
        """Return a student's written answers as HTML, with what else their notebook shows."""
        own = self._read(row.counted)
        answers = {name: Markup(html) for name, html in own["answers"].items()}
        for name, source in row.sources.items():
            if source.digest != row.counted.digest:
                html = Markup(self._read(source)["answers"][name])
                answers[name] = Markup("<p><em>From {}:</em></p>{}").format(source.file, html)
        code = [SharedText(name, Excerpt(**a), Excerpt(**b)) for name, a, b in own["code"]]
        return Reading(answers, own["first"], code)

    def answers(self, scored: ScoredFile) -> dict[str, str]:
        """Return one file's written answers as HTML, with nothing that names the file."""
        return dict(self._read(scored)["answers"])

    def remember(self, inputs: object, work: Callable[[], Any]) -> Any:
        """Return what `work` does, from the folder if it was done before with the same `inputs`."""
        key = self._version.copy()
        key.update(json.dumps(inputs).encode())
        path = self._out / FOLDER / f"{key.hexdigest()[:32]}.json"
        self._used.add(path)
        with suppress(OSError, ValueError):
            return json.loads(path.read_bytes())
        write(path, content := json.dumps(work()).encode())
        return json.loads(content)

    def forget_the_rest(self) -> None:
        for path in set((self._out / FOLDER).glob("*.json")) - self._used:
            path.unlink(missing_ok=True)

    def _read(self, scored: ScoredFile) -> Any:
        def work() -> dict[str, Any]:
            cells = scored.cells()
            found = self._handout.work(cells)
            answers = {
                name: answer_html(found[name]) if name in found else self._from_text(text)
                for name, text in (dict.fromkeys(found, "") | scored.written).items()
            }
            code = [list(asdict(evidence).values()) for evidence in self.published.code_in(cells)]
            return {"answers": answers, "first": first_mistakes(cells), "code": code}

        return self.remember([scored.digest, bool(scored.kept), scored.written], work)

    def _from_text(self, text: str) -> Markup:
        """Show an answer from version 1, which kept its text and its photos but no notebook."""
        pictures = {}
        for path in self._out.glob("images/*"):
            name = f"images/{path.name}"
            if name in text:
                kind = mimetypes.guess_type(name)[0] or "image/webp"
                pictures[name] = address(kind, path.read_bytes())
        return to_html(text, pictures)
