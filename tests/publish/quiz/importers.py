"""Read an export as Moodle and Canvas do, and mark answers by what was read.

These follow the rules of Moodle's qformat_xml and qtype_multianswer, and of Canvas's qti_exporter
plugin. Each assertion stands for something that makes an import fail or lose a file.
"""

import base64
import html
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from xml.etree import ElementTree

# Those of Moodle's allowed grades that an export could need.
GRADES = {0} | {1 / n for n in range(1, 11)}


@dataclass
class Answer:
    text: str
    grade: float
    feedback: str = ""
    tolerance: str = "0"


@dataclass
class Question:
    type: str
    name: str = ""
    text: str = ""
    group: str = ""
    solution: str = ""
    otherwise: str = ""
    points: float = 0
    answers: list = field(default_factory=list)
    hints: list = field(default_factory=list)
    gaps: list = field(default_factory=list)
    files: dict = field(default_factory=dict)

    def mark(self, typed):
        """The first answer that matches a typed number."""
        for answer in self.answers:
            if answer.text == "*" or abs(Decimal(typed) - Decimal(answer.text)) <= Decimal(
                answer.tolerance
            ):
                return answer
        return Answer(typed, 0)

    @property
    def right(self):
        return [words(answer.text) for answer in self.answers if answer.grade > 0]


def words(markup):
    text = html.unescape(re.sub("<[^<>]*>", "", markup))
    return " ".join(text.replace("\N{WORD JOINER}", "").split())


def formulas(markup):
    """The TeX that MathJax finds. It reads through entities, but not across elements."""
    texts = map(html.unescape, re.split("<[^<>]*>", markup))
    return [found[1] or found[2] for text in texts for found in _TEX.finditer(text)]


def read_moodle(path):
    questions, category = [], ""
    for node in ElementTree.parse(path).getroot():
        if node.get("type") == "category":
            category = node.findtext("category/text")
            continue
        question = Question(node.get("type"), node.findtext("name/text"), group=category)
        # Every text has its own files, and can reach no others.
        for holder in node.iterfind(".//text/.."):
            own = {f.get("name"): base64.b64decode(f.text) for f in holder.findall("file")}
            assert set(re.findall(r"@@PLUGINFILE@@/([\w.]+)", holder.findtext("text"))) == set(own)
            question.files |= own
            assert "<math" not in holder.findtext("text")
        question.text = node.findtext("questiontext/text")
        question.points = float(node.findtext("defaultgrade", "0"))
        question.solution = node.findtext("generalfeedback/text")
        question.hints = [hint.findtext("text") for hint in node.findall("hint")]
        for answer in node.findall("answer"):
            grade = float(answer.get("fraction")) / 100
            assert any(abs(abs(grade) - allowed) < 1e-5 for allowed in GRADES)
            texts = (answer.findtext(name, "0") for name in ("feedback/text", "tolerance"))
            question.answers.append(Answer(answer.findtext("text"), grade, *texts))
        if question.type == "cloze":
            question.text = _CLOZE.sub(lambda gap, q=question: _take_gap(q, gap), question.text)
            assert question.gaps
            # An editor turns entities back into characters.
            assert not re.search(r"\{(#\d+\}|\d*:[A-Z])", html.unescape(question.text))
        questions.append(question)
    return questions


_TEX = re.compile(r"\\[(\[](.*?)\\[)\]]|\$\$(.*?)\$\$", re.S)
# A grade, an answer up to a sign that is not escaped or part of an entity, and any feedback.
_ONE = r"(=|%-?\d+%)?(.+?(?<![\\&])(?<!&amp;)(?=[~#}]|$))(?:#(.*?(?<!\\)(?=[~}]|$)))?"
_CLOZE = re.compile(rf"\{{(\d*):([A-Z_]+):({_ONE}(?:~{_ONE})*)\}}", re.S)
_ALTERNATIVE = re.compile(f"~?{_ONE}", re.S)
_NUMBER = r"-?\d+\.?\d*"


def _take_gap(question, found):
    def decoded(text):
        return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")

    gap = Question(found[2], points=int(found[1]))
    question.points += gap.points
    for grade, text, feedback in _ALTERNATIVE.findall(found[3]):
        answer = Answer(decoded(text), float(grade == "="), decoded(feedback))
        if gap.type == "NUMERICAL" and text != "*":
            answer.text, answer.tolerance = re.fullmatch(f"({_NUMBER}):({_NUMBER})", text).groups()
        gap.answers.append(answer)
    assert gap.right
    question.gaps.append(gap)
    return "___"


def read_canvas(path):
    def xml(name):
        return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", package.read(name), count=1))

    with zipfile.ZipFile(path) as package:
        manifest = xml("imsmanifest.xml")
        files = {node.get("href"): package.read(node.get("href")) for node in manifest.iter("file")}
        assert {"imsmanifest.xml", *files} == set(package.namelist())
        resources = manifest.iterfind("resources/resource[@type='imsqti_xmlv1p2']/file")
        quizzes = [xml(file.get("href")) for file in resources]
    idents = [n.get("ident") for quiz in quizzes for n in quiz.iterfind(".//section/*[@ident]")]
    assert len(set(idents)) == len(idents)
    return [
        _item(item, section.get("title") if picks == "1" else "", files)
        for quiz in quizzes
        for section in quiz.iter("section")
        for picks in [section.findtext("selection_ordering/selection/selection_number")]
        for item in section.findall("item")
    ]


def _item(node, group, files):
    about = {
        f.findtext("fieldlabel"): f.findtext("fieldentry") for f in node.iter("qtimetadatafield")
    }
    notes = {f.get("ident"): f.findtext(".//mattext") for f in node.findall("itemfeedback")}
    assert {link.get("linkrefid") for link in node.iter("displayfeedback")} <= set(notes)
    question = Question(
        about["question_type"],
        node.get("title"),
        node.findtext("presentation/material/mattext"),
        group,
        notes.get("general_fb", ""),
        notes.get("general_incorrect_fb", ""),
        float(about["points_possible"]),
    )
    for text in node.iter("mattext"):
        names = re.findall('(?:src|href)="(images/[^"]*)"', text.text)
        question.files |= {name: files[name] for name in names}
        assert "<mspace width" not in text.text
    assert len(question.text) <= 16_384
    scoring = node.findall("resprocessing/respcondition[setvar]/conditionvar")
    right = {v.text for c in scoring for v in (*c.findall("varequal"), *c.findall("and/varequal"))}
    for response in node.iter("response_lid"):
        gap = question
        if blank := response.findtext("material/mattext"):
            assert f"[{blank}]" in question.text
            question.gaps.append(gap := Question(blank))
        for label in response.iter("response_label"):
            text, id = label.find("material/mattext"), label.get("ident")
            shown = text.text if text.get("texttype") == "text/html" else html.escape(text.text)
            gap.answers.append(Answer(shown, id in right, notes.get(f"{id}_fb", "")))
    # Any number that a condition names gets full marks, whatever score the condition sets.
    for either in node.iterfind("resprocessing/respcondition/conditionvar/or"):
        exact = either.findtext("varequal")
        margin = Decimal(either.findtext("and/varlte")) - Decimal(exact)
        question.answers.append(Answer(exact, 1, "", str(margin)))
    return question
