"""The options of a report, from a command, from Python or from a dataset's [report] table."""

from dataclasses import replace

from sitegen.analysis.data_model import ALONE, Setting
from sitegen.analysis.diagnosis.command import Source
from sitegen.analysis.diagnosis.questions import Questions
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.analysis.fitting import fit_dataset
from sitegen.analysis.options import BASE_WITHOUT_LOG, FitOptions
from sitegen.data.dataset import Dataset
from sitegen.problems import SitegenError, in_option


class ReportOptions(FitOptions, Questions):
    title: str | None = None


def diagnose_dataset(
    dataset: Dataset, options: ReportOptions, source: Source | None, setting: Setting = ALONE
) -> Diagnosis:
    if "log_base" in options.model_fields_set and not options.log:
        with in_option("log_base"):
            raise SitegenError(BASE_WITHOUT_LOG)
    questions = Questions(predict=options.predict, line=options.line)
    source = source and replace(source, title=options.title)
    return Diagnosis(fit_dataset(dataset, options, setting), questions, source).answered()
