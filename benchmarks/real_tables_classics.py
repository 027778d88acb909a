"""Classic analyses, each with what its report should say. The expectations are model-labelled."""

import re
from dataclasses import dataclass

from benchmarks.real_tables_reading import public_table, report_on

TABLE_CHECKS = {"outcome", "dependence", "interaction", "omitted_column"}


def found(report):
    return {name for name, check in report["checks"].items() if check["status"] == "found"}


def all_safe(report):
    return all(use["status"] == "safe" for use in report["uses"].values())


def logged(report):
    remedy = report["remedies"]["suggested"] or report["remedies"]["closer"]
    return set(re.findall(r"\blog\w*\(`?([\w.]+)", remedy["model"])) if remedy else set()


@dataclass
class Finds:
    """The check fires and costs a green light. It names one of `among`, if that is given."""

    check: str
    among: tuple = ()

    def met_by(self, report):
        if self.check not in found(report) or all_safe(report):
            return False
        field = "kind" if self.check == "outcome" else "column"
        return not self.among or report["checks"][self.check][field] in self.among


@dataclass
class AdvisesLogs:
    columns: set

    def met_by(self, report):
        return logged(report) == self.columns


class RaisesNoTableAlarm:
    def met_by(self, report):
        return not found(report) & TABLE_CHECKS


class GivesGreenLight:
    def met_by(self, report):
        return all_safe(report)


def depends_on(*columns):
    return Finds("dependence", columns)


def outcome_is(*kinds):
    return Finds("outcome", kinds)


CLASSICS = {
    "repeated measures": [
        ("nlme/Machines", "score ~ Machine", depends_on("Worker")),
        ("nlme/BodyWeight", "weight ~ Time", depends_on("Rat", "Diet")),
        ("nlme/ergoStool", "effort ~ Type", depends_on("Subject")),
        ("datasets/Orange", "circumference ~ age", depends_on("Tree")),
        ("plm/Gasoline", "lgaspcar ~ lincomep + lrpmg + lcarpcap", depends_on("country")),
        ("plm/Cigar", "sales ~ price + ndi", depends_on("state")),
        ("nlme/MathAchieve", "MathAch ~ SES", depends_on("School")),
    ],
    "time series": [
        ("datasets/Nile", "value ~ time", depends_on("time")),
        ("wooldridge/fertil3", "gfr ~ pe + ww2 + pill", depends_on("year", "t")),
        ("wooldridge/prminwge", "lprepop ~ lmincov + lusgnp", depends_on("year", "t")),
        ("carData/Hartnagel", "fconvict ~ tfr + partic + degrees + mconvict", depends_on("year")),
    ],
    "interaction": [
        ("datasets/mtcars", "mpg ~ wt + hp", Finds("interaction")),
        ("datasets/ChickWeight", "weight ~ Time + C(Diet)", Finds("interaction")),
        ("MASS/whiteside", "Gas ~ Insul + Temp", Finds("interaction")),
    ],
    "reversal": [
        (
            "palmerpenguins/penguins",
            "bill_depth_mm ~ bill_length_mm",
            Finds("omitted_column", ("species",)),
        ),
        (
            "palmerpenguins/penguins",
            "body_mass_g ~ bill_depth_mm",
            Finds("omitted_column", ("species",)),
        ),
        ("mosaicData/SAT", "sat ~ salary", Finds("omitted_column", ("frac",))),
    ],
    "kind of outcome": [
        ("MASS/birthwt", "low ~ lwt + smoke", outcome_is("binary")),
        ("datasets/mtcars", "am ~ wt", outcome_is("binary")),
        ("wooldridge/crime1", "narr86 ~ pcnv + ptime86 + qemp86", outcome_is("count")),
        ("AER/NMES1988", "visits ~ chronic + age", outcome_is("count")),
        ("wooldridge/mroz", "hours ~ educ + exper + kidslt6", outcome_is("piled")),
        ("ISLR/Credit", "Balance ~ Income + Rating", outcome_is("piled")),
    ],
    "influence": [
        ("MASS/hills", "time ~ dist + climb", Finds("influence")),
        ("carData/Anscombe", "education ~ income + young + urban", Finds("influence")),
        ("wooldridge/rdchem", "rdintens ~ sales + profmarg", Finds("influence")),
        ("carData/Duncan", "prestige ~ income + education", Finds("influence")),
    ],
    "logs": [
        ("carData/Leinhardt", "infant ~ income", AdvisesLogs({"infant", "income"})),
        ("ggplot2/msleep", "brainwt ~ bodywt", AdvisesLogs({"brainwt", "bodywt"})),
        ("Stat2Data/SpeciesArea", "Species ~ Area", AdvisesLogs({"Species", "Area"})),
        ("wooldridge/ceosal1", "salary ~ sales", AdvisesLogs({"salary", "sales"})),
        ("carData/Wool", "cycles ~ len + amp + load", AdvisesLogs({"cycles"})),
    ],
    "sound": [
        ("datasets/faithful", "waiting ~ eruptions", RaisesNoTableAlarm()),
        ("openintro/bdims", "wgt ~ hgt + sex", RaisesNoTableAlarm()),
        ("Stat2Data/Pulse", "Active ~ Rest", RaisesNoTableAlarm()),
        ("wooldridge/bwght", "bwght ~ cigs + faminc", RaisesNoTableAlarm()),
        ("wooldridge/gpa1", "colGPA ~ hsGPA + ACT", GivesGreenLight()),
        ("HistData/Galton", "child ~ parent", GivesGreenLight()),
    ],
}


def judge_classics():
    """Yields each case's kind, its name, and whether the report says what it should."""
    for kind, cases in CLASSICS.items():
        for name, model, expectation in cases:
            report = report_on(public_table(name), model=model)
            yield kind, f"{name}: {model}", expectation.met_by(report)
