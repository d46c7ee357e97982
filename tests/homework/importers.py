"""What Canvas and Moodle do with an uploaded file: our model of the rules in their source."""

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
        lines = list(csv.DictReader(file))
    identifier, grade, modified = headings
    assert {identifier, grade, modified} <= lines[0].keys()
    assert not {"Feedback comments", "Feedback als Kommentar"} & lines[0].keys()  # it would be set
    return {re.sub(r"^\D+", "", line[identifier]): line[grade] for line in lines if line[grade]}


def moodle_feedback(path):
    """Return the page that each participant gets (feedback/file/importziplib.php)."""
    pages = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            assert not name.startswith((".", "~"))
            _, participant, kind, plugin, _ = name.split("_", 4)
            assert (participant.isdigit(), kind, plugin) == (True, "assignsubmission", "file")
            pages[participant] = archive.read(name).decode()
    return pages
