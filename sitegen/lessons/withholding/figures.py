"""A figure, drawn so that it gives no withheld answer away."""

from collections.abc import Iterator
from dataclasses import replace

from sitegen.exercises.leaks import Secret
from sitegen.figures.catalogue import FigureRequest, draw_figure, prepare_figure
from sitegen.figures.figure import Figure, FigureContext
from sitegen.lessons.plain_text import plain_text
from sitegen.lessons.renderer import Renderer
from sitegen.lessons.withholding import quiet
from sitegen.lessons.withholding.statements import Statement
from sitegen.problems import Place


def quiet_figure(
    request: FigureRequest, context: FigureContext, page: Renderer, place: Place
) -> Figure:
    fits = [context.model(name) for name in request.fits]
    own = quiet.behind(page.secrets, fits)
    if request.refits and (reached := own or quiet.within_reach(page.secrets, fits)):
        page.problems.warn(_why_replaced(request, reached[0]), place)
        request, context = _without_refits(request), replace(context, reveal=False)
    estimates = [estimate for fit in fits for estimate in fit.estimates]
    if hasattr(request.options, "equation") and any(s.equals(e) for s in own for e in estimates):
        request = request.changed(equation=False)
    figure = draw_figure(request, replace(context, reveal=False) if own else context)
    # Another fit to the same data can share the answer, as the reverse line shares r.
    if context.reveal and not own and quiet.mentions(page.secrets, quiet.words_of(figure.html)):
        figure = draw_figure(request, replace(context, reveal=False))

    def explain() -> Iterator[Statement]:
        """What a quiet figure still says of the fit behind an answer is checked as prose is."""
        words = quiet.words_of(figure.html) if own else ""
        yield from quiet.recorded_in([words], fits)
        yield Statement(quiet.values_of(figure.html) if own else plain_text(figure.html))

    page.explanations.append(explain)
    return figure


def _without_refits(request: FigureRequest) -> FigureRequest:
    if request.kind == "explorer":
        return request.changed(fit=None)
    return prepare_figure("scatter", {"fit": request.fits[0], "invented": request.options.invented})


def _why_replaced(request: FigureRequest, secret: Secret) -> str:
    instead = "invented data in it" if request.kind == "explorer" else "a still scatter plot"
    return (
        f"this live figure would work out a withheld answer in {secret.file}, so students get "
        f'{instead}. To keep it as it is, give that exercise "given_away: ok".'
    )
