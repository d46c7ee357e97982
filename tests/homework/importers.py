"""What each platform does with an uploaded file.

The models of Canvas and Moodle follow their source. Blackboard's and Brightspace's is not public,
so those follow their help pages.
"""

import csv
import re
import zipfile


def canvas_gradebook(path, live):
    """Apply a file to `live`, the marks by user id and heading (lib/gradebook_importer.rb)."""
    with path.open(encoding="utf-8", newline="") as file:
        header, *lines = csv.reader(file)
    names = 2 if header[:2] == ["LastName", "FirstName"] else 1
    assert len(header) > 3
    assert names == 2 or "Student" in header[0]
    assert "ID" in header[names]
    section = names + 1
    if header[section] == "SIS Login ID":
        section += 1
    elif header[section : section + 2] == ["SIS User ID", "SIS Login ID"]:
        section += 2
        for optional in ("Integration ID", "Root Account"):
            section += header[section] == optional
    assert "Section" in header[section]
    for line in lines:
        assert len(line) == len(header)
        if "Points Possible" not in line[0]:
            for heading, cell in list(zip(header, line, strict=True))[section + 1 :]:
                live[line[names], heading] = cell  # a blank is a change too
    return {place: mark for place, mark in live.items() if mark}


def canvas_comments(path, attachments):
    """Return the page that each user gets (infer_comment_context_from_filename)."""
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            parts = [part for part in name.split("_") if part != "LATE"]
            numbers = parts[1:] if parts[0] == "anon" else list(filter(str.isdigit, parts))
            user, attachment = numbers[:2]
            assert attachment == attachments[user]  # any other file is ignored
            assert not parts[-1].startswith("link")
            pages[user] = archive.read(name).decode()
    return pages


def moodle_worksheet(path, headings=("Identifier", "Grade", "Last modified (grade)")):
    """Return the grade that each participant gets (feedback/offline/importgradeslib.php)."""
    with path.open(encoding="utf-8", newline="") as file:
        reader = csv.DictReader(file)
        lines, header = list(reader), set(reader.fieldnames)
    identifier, grade, modified = headings
    assert {identifier, grade, modified} <= header
    assert not {"Feedback comments", "Feedback als Kommentar"} & header  # it would be set
    return {re.sub(r"^\D+", "", line[identifier]): line[grade] for line in lines if line[grade]}


def moodle_feedback(path, teams=None):
    """Return the page that each participant gets (feedback/file/importziplib.php).

    If the assignment is for teams, `teams` has each one's participants, by the number of its group.
    """
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            assert not name.startswith((".", "~"))
            _, number, kind, plugin, _ = name.split("_", 4)
            assert (number.isdigit(), kind, plugin) == (True, "assignsubmission", "file")
            for participant in [number] if teams is None else teams[number]:
                pages[participant] = archive.read(name).decode()
    return pages


def blackboard_gradebook(path):
    """Return the marks by username and column number, as Blackboard's help describes an upload."""
    text = path.read_text(encoding="utf-8")
    assert all(re.fullmatch(r'("[^"]*",)*"[^"]*"', line) for line in text.splitlines())
    marks = {}
    for line in csv.DictReader(text.splitlines()):
        for heading in line.keys() - {"Last Name", "First Name", "Username"}:
            _, number = heading.split("|")  # without its number, it would make a new column
            marks[line["Username"], number] = line[heading]
    return marks


def brightspace_gradebook(path):
    """Return the marks by student and grade item, as Brightspace's help describes an import."""
    with path.open(encoding="utf-8", newline="") as file:
        header, *lines = csv.reader(file)
    ids = [heading for heading in header if heading in ("OrgDefinedId", "Username")]
    assert header[: len(ids)] == ids != []
    assert header[-1] == "End-of-Line Indicator"
    assert all(line[-1] == "#" for line in lines)
    items = [re.match(r"(.+) Points Grade", heading)[1] for heading in header[len(ids) : -1]]
    return {
        (line[len(ids) - 1].removeprefix("#"), item): mark
        for line in lines
        for item, mark in zip(items, line[len(ids) : -1], strict=True)
    }
