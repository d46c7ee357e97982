"""A quiz for Canvas and for Moodle. Each student gets one version of each question."""

import re
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz as TextQuiz

from linreg_lib.figures.still import Still

from .questions import Quiz, Version


def canvas(quiz: Quiz) -> bytes:
    """Return a QTI 1.2 zip, with a question group for each kind."""
    lines = [f"Quiz title: {quiz.title}", "Shuffle answers: true"]
    with TemporaryDirectory() as folder:
        for group, questions in _groups(quiz):
            lines += ["GROUP", "Pick: 1", "Points per question: 1"]
            for question in questions:
                lines += [f"Title: {group}", f"1.  {_markdown(question.text)}"]
                for picture in question.pictures:
                    (path := Path(folder, _file_name(picture))).write_bytes(picture.png)
                    image = f"![{_markdown(picture.alt)}](<{path.as_posix()}>)"
                    lines += ["", f"    {image}{{width={picture.width}px}}"]
                lines.append(f"... {_markdown(question.working)}")
                for letter, (text, reason) in zip("abcdefgh", question.options, strict=False):
                    lines.append(f"{'' if reason else '*'}{letter}) {_markdown(text)}")
                    lines += [f"... {_markdown(reason)}"] if reason else []
            lines.append("END_GROUP")
        return bytes(QTI(TextQuiz("\n".join(lines), config=Config())).zip_bytes())


def moodle(quiz: Quiz) -> bytes:
    """Return Moodle XML, with a category for each kind."""
    root = Element("quiz")
    for group, questions in _groups(quiz):
        category = SubElement(root, "question", type="category")
        _text(category, "category", f"$course$/top/{quiz.title}/{group}")
        for version, question in enumerate(questions, 1):
            item = SubElement(root, "question", type="multichoice")
            _text(item, "name", f"{group}, version {version}")
            image = '<img src="@@PLUGINFILE@@/{}" alt="{}" width="{}">'.format
            images = "".join(
                image(_file_name(p), escape(p.alt), p.width) for p in question.pictures
            )
            stem = _html(item, "questiontext", question.text, images)
            for picture in question.pictures:
                file = SubElement(
                    stem, "file", name=_file_name(picture), path="/", encoding="base64"
                )
                file.text = b64encode(picture.png).decode()
            _html(item, "generalfeedback", question.working)
            for tag, value in {
                "defaultgrade": "1",
                "single": "true",
                "shuffleanswers": "1",
            }.items():
                SubElement(item, tag).text = value
            for text, reason in question.options:
                answer = _html(item, "answer", text)
                answer.set("fraction", "0" if reason else "100")
                _html(answer, "feedback", reason or "That is right.")
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _groups(quiz: Quiz) -> Iterator[tuple[str, list[Version]]]:
    """Yield a name for each kind, and its versions without repeats, which text2qti refuses."""
    for kind, versions in quiz.questions.items():
        different = {(q.text, *(p.alt for p in q.pictures)): q for q in versions}
        yield f"Lesson {kind.lesson} {kind.name.replace('_', ' ')}", list(different.values())


def _file_name(picture: Still) -> str:
    """Name a picture by its content, so that it never replaces an earlier quiz's in the course."""
    return f"{sha256(picture.png).hexdigest()[:16]}.png"


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]$]", r"\\\g<0>", escape(text, quote=False))


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _html(parent: Element, tag: str, text: str, after: str = "") -> Element:
    # Outside this span, Moodle's filters would turn the "(y)" of ln(y) into a thumbs-up.
    html = f'<p><span class="nolink">{escape(text)}</span></p>{after}'
    return _text(parent, tag, html, format="html")
