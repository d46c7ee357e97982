"""Tell which files are one person's. Two are joined only on evidence."""

from collections import defaultdict

from ..editions.assignment import Assignment
from ..submissions.students import names_agree, names_nobody
from .receipts import ScoredFile


def people(assignment: Assignment, files: list[ScoredFile]) -> list[list[ScoredFile]]:
    """Return each person's files, both in order of arrival."""
    ids: defaultdict[int, set[str]] = defaultdict(set)
    for scored in files:
        ids[scored.submission] |= _ids(assignment, [scored])
    everyone: list[list[ScoredFile]] = []
    by_label: defaultdict[object, list[list[ScoredFile]]] = defaultdict(list)
    by_upload: dict[tuple[int, str], list[ScoredFile]] = {}
    for scored in sorted(files, key=lambda a: (a.submission, not _ids(assignment, [a]))):
        student, upload = scored.student, (scored.student.attachment, scored.digest)
        near = by_label[student.from_moodle, student.platform_id or student.name.casefold()]
        # When a platform says who handed it in, a second id is only a slip. More are a class,
        # under a name that only looks like Canvas's.
        if student.from_moodle or (student.platform_id and len(ids[scored.submission]) <= 2):
            found = [
                person for person in near if any(_agree(assignment, scored, a) for a in person)
            ]
        else:
            found = _namesakes(assignment, scored, near)
        # Canvas names an anonymous student once their mark is posted.
        twin = by_upload.get(upload) if student.attachment else None
        if not found and twin and twin[0].student.anonymous != student.anonymous:
            found = [twin]
        person = found[0] if len(found) == 1 else []
        if not person:
            everyone.append(person)
        if not any(other is person for other in near):
            near.append(person)
        person.append(scored)
        by_upload[upload] = person
    return everyone


def _agree(assignment: Assignment, one: ScoredFile, other: ScoredFile) -> bool:
    """Return whether a name, a file or an id bears out a shared number. A name can change."""
    is_later = one.student.attachment != other.student.attachment or one.student.from_moodle
    if is_later and one.run != other.run and _ids(assignment, [one]) & _ids(assignment, [other]):
        return True
    return one.digest == other.digest or names_agree(one.student.name, other.student.name)


def _namesakes(
    assignment: Assignment, scored: ScoredFile, near: list[list[ScoredFile]]
) -> list[list[ScoredFile]]:
    """Return those of the people under a name, in any case, whose file this could be."""
    name, mine = scored.student.name, _ids(assignment, [scored])
    if same_id := [person for person in near if mine & _ids(assignment, person)]:
        return same_id
    possible = [
        person
        for person in near
        if any(other.student.name == name for other in person)
        and not (mine and _ids(assignment, person))
    ]
    for shared in ("submission", "digest"):
        value = getattr(scored, shared)
        if found := [p for p in possible if any(getattr(other, shared) == value for other in p)]:
            return found[:1]
    if names_nobody(name, assignment.name):
        return []
    # Nobody loses their id by resubmitting, or is in two of the folders that came together.
    has_no_id = not scored.ids and not scored.reason
    possible = [
        person
        for person in possible
        if not (has_no_id and _ids(assignment, person)) and person[-1].run != scored.run
    ]
    return [person for person in possible if person[-1].file == scored.file] or possible


def _ids(assignment: Assignment, files: list[ScoredFile]) -> set[str]:
    return {typed for scored in files for typed in scored.ids[:1]} - {assignment.solved_id}
