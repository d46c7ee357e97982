"""`linreg quiz`. The banks are read here by the rules of Canvas's and Moodle's importers."""

import re
from base64 import b64decode
from collections import Counter
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from bs4 import BeautifulSoup

from linreg_cli.main import main
from linreg_cli.quiz.banks import canvas
from linreg_cli.quiz.command import read_lessons
from linreg_cli.quiz.questions import set_quiz, versions_of
from linreg_lib.exercises.problems.kinds import KINDS
from linreg_lib.exercises.problems.problem import Pick
from tests.practice.test_kinds import WORKED_AGAIN, numbers

SEED = "918273645"


def quiz(out, *options):
    main(["quiz", "--out", str(out), *options])
    return out


def soup(text):
    return BeautifulSoup(text, "html.parser")


def page(path):
    return soup(path.read_text(encoding="utf-8").replace("\xa0", " "))


def words(node):
    return " ".join([node.p.get_text(), *(image["alt"] for image in node("img"))])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return quiz(tmp_path_factory.mktemp("a quiz"), "--lessons", "3-4,7", "--seed", SEED)


@pytest.fixture(scope="module")
def keyed(folder):
    """From the keys: for each question's words, its options with their reasons, and its working."""
    return {
        words(section): (
            {li.b.next_sibling.strip(): li.i and li.i.get_text() for li in section("li")},
            section("p")[1].b.next_sibling.split(" See lesson")[0].strip(),
        )
        for path in folder.glob("keys/*")
        for section in page(path)("section")
    }


def test_the_key_marks_the_option_that_the_paper_leads_to(folder):
    kinds = [kind.name for kind in KINDS.values() if kind.lesson in (3, 4, 7)]
    for version in (1, 2, 3):
        paper = page(folder / f"papers/paper_{version}.html")
        key = page(folder / f"keys/key_{version}.html")
        assert key.h1.get_text() == f"Key to {paper.h1.get_text()}"
        for name, section, letter in zip(
            kinds, paper("section"), key.select(".answers b"), strict=True
        ):
            expected = WORKED_AGAIN[name](numbers(words(section)), words(section))
            options = {li.b.get_text()[0]: li.b.next_sibling.strip() for li in section("li")}
            if isinstance(expected, str):
                right = [key for key, text in options.items() if text.startswith(expected)]
            else:
                near = pytest.approx(expected, rel=0.005)
                right = [key for key, text in options.items() if numbers(text) == [near]]
            assert right == [letter.get_text()]


def test_versions_differ_and_papers_give_nothing_away(folder, keyed):
    assert len(keyed) == 3 * 9
    assert sorted(path.name for path in folder.iterdir()) == ["banks", "keys", "papers"]
    for path in folder.glob("papers/*"):
        text = path.read_text(encoding="utf-8")
        assert SEED not in text and "✓" not in text
        assert not any(working in page(path).get_text() for _, working in keyed.values())
        assert {tuple(li.attrs) for li in page(path)("li")} == {()}
        assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="(.*?)"', text))


def test_the_command_on_the_key_repeats_a_quiz_that_had_no_seed(tmp_path):
    first, second = (quiz(tmp_path / name, "--lessons", "1", "--questions", "2") for name in "ab")
    command = page(first / "keys/key_1.html").code.get_text().split()
    assert int(command[command.index("--seed") + 1]) > 10**9
    again = quiz(tmp_path / "c", *command[2:-2])
    for name in ["papers/paper_3.html", "keys/key_2.html", "banks/moodle.xml"]:
        assert (first / name).read_bytes() == (again / name).read_bytes()
        assert (first / name).read_bytes() != (second / name).read_bytes()


def test_a_short_quiz_is_spread_over_the_lessons():
    lessons = Counter(kind.lesson for kind in set_quiz([1, 2, 3], 1, 4, 0).questions)
    assert sorted(lessons.values()) == [1, 1, 2]


def test_canvas_reads_what_the_keys_say(folder, keyed):
    package = ZipFile(folder / "banks/canvas.zip")
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = {unquote(file.get("href")) for file in manifest.iterfind(".//{*}file")}
    assert listed <= set(package.namelist())
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    root = ElementTree.fromstring(package.read(path))
    groups = root.findall(".//{*}section/{*}section")
    assert [group.findtext(".//{*}selection_number") for group in groups] == ["1"] * 9
    assert len({item.get("ident") for item in root.iterfind(".//{*}item")}) == 27

    def text(node):
        return soup(node.findtext(".//{*}mattext")).get_text().replace("’", "'")

    found = {}
    for item in root.iterfind(".//{*}item"):
        assert "multiple_choice_question" in [e.text for e in item.iterfind(".//{*}fieldentry")]
        stem = soup(item.findtext("{*}presentation/{*}material/{*}mattext"))
        for image in stem("img"):
            name = unquote(image["src"]).removeprefix("$IMS-CC-FILEBASE$/")
            assert name in listed and package.read(name).startswith(b"\x89PNG")
            assert re.fullmatch(r"width: *\d+px;?", image["style"])
        feedback = {node.get("ident"): text(node) for node in item.iterfind("{*}itemfeedback")}
        reasons, scored = {}, []
        for condition in item.iterfind(".//{*}respcondition"):
            chosen = condition.findtext(".//{*}varequal")
            if float(condition.findtext("{*}setvar", "0")) > 0:
                scored.append(chosen)
            for link in condition.iterfind("{*}displayfeedback"):
                reasons[chosen] = feedback[link.get("linkrefid")]
        labels = {
            label.get("ident"): text(label) for label in item.iterfind(".//{*}response_label")
        }
        assert scored == [ident for ident in labels if ident not in reasons]
        found[words(stem)] = {labels[i]: reasons.get(i) for i in labels}, feedback["general_fb"]
    assert found == keyed


def test_moodle_reads_what_the_keys_say(folder, keyed):
    found, categories = {}, Counter()
    for question in ElementTree.parse(folder / "banks/moodle.xml").getroot():
        if question.get("type") == "category":
            category = question.findtext("category/text")
            assert re.fullmatch(r"\$course\$/top/[^/]+/[^/]+", category)
            continue
        categories[category] += 1
        assert question.get("type") == "multichoice" and question.findtext("name/text")
        assert question.findtext("single") == "true"
        assert all(len(text) == 0 for text in question.iter("text"))  # HTML is text to the importer
        stem = soup(question.findtext("questiontext[@format='html']/text"))
        for text in question.iterfind(".//*[@format='html']/text"):  # safe from Moodle's filters
            assert soup(text.text).get_text() == soup(text.text).find(class_="nolink").get_text()
        files = question.findall("questiontext/file")
        assert [f"@@PLUGINFILE@@{f.get('path')}{f.get('name')}" for f in files] == [
            image["src"] for image in stem("img")
        ]
        assert all(b64decode(file.text).startswith(b"\x89PNG") for file in files)
        options = {}
        for answer in question.iterfind("answer"):
            reason = soup(answer.findtext("feedback/text")).get_text()
            options[soup(answer.findtext("text")).get_text()] = {"0": reason, "100": None}[
                answer.get("fraction")
            ]
        found[words(stem)] = options, soup(question.findtext("generalfeedback/text")).get_text()
    assert found == keyed
    assert list(categories.values()) == [3] * 9


def test_more_versions_than_a_kind_has_problems_still_make_a_bank():
    many = set_quiz([8], 60, None, 0)
    texts = [question.text for question in many.questions[KINDS["power"]]]
    different = len(set(texts))
    assert 15 < different < 60 and len(set(texts[:different])) == different
    assert canvas(many).startswith(b"PK")


def test_no_rule_of_thumb_finds_the_right_number():
    """Chance is 0.25, and with 400 questions one standard error is 0.022."""
    numeric = [kind for kind in KINDS.values() if not kind.draw(Pick(0)).options]
    questions = [q for kind in numeric for q in versions_of(kind, 20, Pick(1))]
    wins = Counter()
    for question in questions:
        texts = [option.text for option in question.options]
        values = np.array([numbers(text)[0] for text in texts])
        assert len(set(values)) == 4
        [right] = [i for i, option in enumerate(question.options) if not option.reason]
        traits = {
            "place": range(4),
            "value": values,
            "length": list(map(len, texts)),
            "decimals": [len(text.partition(".")[2]) for text in texts],
            "from the mean": abs(values - values.mean()),
        }
        for name, trait in traits.items():
            for place, index in enumerate(np.argsort(trait, kind="stable")):
                wins[name, place] += (index == right) / len(questions)
    assert {rule: share for rule, share in wins.items() if not 0.16 < share < 0.34} == {}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--lessons", "1-9"], "Lesson 9 has no practice"),
        (["--lessons", "4-1"], "such as 3, 1-4"),
        (["--lessons", "hw1"], "such as 3, 1-4"),
        (["--versions", "0"], "from 1 to 100"),
        (["--versions", "101"], "from 1 to 100"),
        (["--lessons", "2", "--questions", "4"], "from 1 to 3"),
    ],
)
def test_bad_arguments_are_explained_and_nothing_is_written(tmp_path, options, message):
    with pytest.raises(SystemExit, match=message):
        quiz(tmp_path / "quiz", *options)
    assert list(tmp_path.iterdir()) == []


def test_lessons_are_read_as_people_write_them():
    assert read_lessons("05–07, 2,6") == [2, 5, 6, 7]


def test_an_earlier_quiz_is_never_overwritten(folder):
    before = {path: path.read_bytes() for path in folder.glob("*/*")}
    with pytest.raises(SystemExit, match="earlier quiz"):
        quiz(folder)
    assert {path: path.read_bytes() for path in folder.glob("*/*")} == before
