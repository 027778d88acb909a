"""A report as one self-contained page, and the displays for a notebook."""

from sitegen.analysis.data_model import DataModel
from sitegen.analysis.diagnosis.result import Diagnosis
from sitegen.render.standalone import standalone_page
from sitegen.render.templates import built_in_templates
from sitegen.reports.section import SectionContext
from sitegen.reports.sections import coefficients, summary
from sitegen.storage.cache import Cache


def report_document(diagnosis: Diagnosis, title: str | None = None, live: bool = True) -> str:
    from sitegen.reports.whole import whole_report

    context = _context(live)
    page = whole_report(diagnosis, context, title)
    body = context.render("document", page=page)
    return standalone_page(
        context.templates, title=page.title, body=body, description=page.description
    )


def diagnosis_display(diagnosis: Diagnosis) -> str:
    """The report in a frame, so that its styles and the notebook's never meet."""
    document = report_document(diagnosis, live=False)
    return str(_context().render("notebook-report", document=document, title=diagnosis.headline))


def fit_display(model: DataModel) -> str:
    """Plain tables, which take the notebook's own styles."""
    return str(
        _context().render(
            "notebook-fit",
            equation=model.named_equation.text,
            facts=list(summary.facts(model)),
            note=summary.note(model),
            coefficients=coefficients.table(model),
        )
    )


def _context(live: bool = True) -> SectionContext:
    # Drawings hold the user's data, so none is left behind in a cache.
    return SectionContext(built_in_templates(), Cache(), "report", live=live)
