"""An evaluated page becomes HTML for one audience, with what a site needs to know about it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from operator import eq

from sitegen.exercises.leaks import Secret
from sitegen.lessons.page import MOST_PROBLEMS, Page
from sitegen.lessons.plain_text import marked_text, plain_text, readable_text
from sitegen.lessons.rendered import RenderedPage, Section, mark
from sitegen.lessons.renderer import Renderer, Target
from sitegen.lessons.withholding.leaks import Leak, leaks_in
from sitegen.problems import Place, Problem, Problems, SitegenError
from sitegen.render.templates import Templates, built_in_templates
from sitegen.storage.cache import Cache

_SEARCH_MARK = re.compile(r"<\?sitegen (skip|resume|section) \?>")
# "2.5 points" gives away no answer of 2.5.
_POINTS = re.compile(r'<span class="points">[^<]*')
_TELLING_EXAMPLE = (
    "this worked example's solution gives away a withheld answer, so it is withheld too. "
    'Work it on other numbers, or give the solution "withhold: true".'
)


class LessonError(SitegenError):
    """All of a lesson's problems. `page` is what could be rendered, for checking its links."""

    def __init__(self, page: RenderedPage, *problems: Problem) -> None:
        super().__init__(*problems)
        self.page = page


def render(
    page: Page,
    templates: Templates | None = None,
    cache: Cache | None = None,
    *,
    solutions: bool = False,
    drafts: bool = False,
    target: Target = "site",
    live: bool = True,
    id_prefix: str = "",
    check_withheld: bool = True,
    secrets: Iterable[Secret] = (),
    is_chance: Callable[[Leak], bool] = lambda leak: False,
) -> RenderedPage:
    """`secrets` are the course's withheld answers. A page's own are taken from its own draw."""
    start: Callable[..., Renderer] = partial(
        Renderer,
        page,
        templates or built_in_templates(),
        cache or Cache(),
        drafts=drafts,
        target=target,
        live=live,
        id_prefix=id_prefix,
        drawn={},
    )
    all_secrets = () if solutions else _kept(page, secrets)

    def attempt(keeps_worked: Callable[[int], bool]) -> tuple[Renderer, RenderedPage, Problems]:
        renderer = start(solutions=solutions, all_secrets=all_secrets, keeps_worked=keeps_worked)
        rendered = _render(renderer)
        leaks = [leak.problem for leak in _leaks(renderer, rendered) if not is_chance(leak)]
        return renderer, rendered, Problems([*page.problems, *renderer.problems.found, *leaks])

    renderer, rendered, problems = attempt(lambda line: True)
    telling = list[int]()
    if problems.failed and renderer.worked_solutions and not attempt(lambda _: False)[2].failed:
        telling = [n for n in renderer.worked_solutions if attempt(partial(eq, n))[2].failed]
        renderer, rendered, problems = attempt(lambda line: line not in telling)
    if renderer.has_withheld and check_withheld:
        # The teacher's page is rendered apart and thrown away, so that nothing of it can leak.
        checker = start(solutions=True)
        whole = _render(checker)
        problems.found += checker.problems.found
        rendered = replace(
            rendered,
            datasets=whole.datasets,
            withheld_links=tuple(link for link in whole.links if link not in renderer.links),
            withheld_anchors=tuple(name for name in whole.anchors if name not in rendered.anchors),
        )
    if problems.failed:
        errors_first = sorted(problems.in_order(), key=lambda problem: problem.warning)
        shown = Problems(errors_first[:MOST_PROBLEMS]).in_order()
        if len(errors_first) > MOST_PROBLEMS:
            message = f"only the first {MOST_PROBLEMS} problems in this lesson are shown."
            shown.append(Problem(message, Place(page.file), warning=True))
        raise LessonError(rendered, *shown)
    for line in telling:
        problems.warn(_TELLING_EXAMPLE, Place(page.file, line))
    warnings = (replace(problem, option=()) for problem in problems.in_order())
    worked = tuple(line for line in renderer.worked_solutions if line not in telling)
    return replace(rendered, warnings=tuple(warnings), worked_solutions=worked)


def _kept(page: Page, secrets: Iterable[Secret]) -> list[Secret]:
    others = [secret for secret in secrets if secret.file != page.file]
    if not page.exercises:
        return others
    from sitegen.lessons.withholding.secrets import secrets_of

    return secrets_of(page) + others


def _leaks(renderer: Renderer, page: RenderedPage) -> Iterable[Leak]:
    if not (secrets := renderer.secrets):
        return ()
    body = _POINTS.sub("", page.body)
    text = " ".join([page.title, page.description, *map(plain_text, [*page.goals, body])])
    statements = [statement for explain in renderer.explanations for statement in explain()]
    return leaks_in(page.file, text, statements, secrets)


def _render(renderer: Renderer) -> RenderedPage:
    page = renderer.page
    title = renderer.as_label(renderer.html(page.title))
    goals = [renderer.html(goal) for goal in page.goals]
    description = readable_text(renderer.as_label(renderer.html(page.description)))
    body = str(renderer.html(page.content) + renderer.footnotes())
    opening, *texts = _search_texts(body)
    return RenderedPage(
        path=page.path,
        file=page.file,
        title=readable_text(title),
        title_html=str(title),
        description=description,
        goals=tuple(map(finished, goals)),
        label=page.label,
        authors=page.authors,
        date=page.date,
        draft=page.draft,
        numbered=page.numbered,
        body=finished(body),
        opening_text=opening,
        sections=tuple(
            Section(*head, text) for head, text in zip(renderer.headings, texts, strict=True)
        ),
        anchors=renderer.anchors,
        definitions=tuple(replace(term, html=finished(term.html)) for term in renderer.definitions),
        links=tuple(renderer.links),
        withheld_links=(),
        withheld_anchors=(),
        topics=tuple(sorted(page.topics)),
        placeholders=tuple(renderer.placeholders),
        datasets=tuple(page.datasets),
        credits=tuple(page.credits),
        exercise_ids=tuple(renderer.exercise_ids),
        points=renderer.points,
        prompts=tuple(renderer.prompts),
        warnings=(),
    )


def finished(html: str) -> str:
    """Without the marks that only guide the search text."""
    return _SEARCH_MARK.sub("", html)


def _search_texts(body: str) -> list[str]:
    """The words before the first heading, and after each."""
    texts = []
    for section in body.split(mark("section")):
        kept, depth = [], 0
        for index, piece in enumerate(_SEARCH_MARK.split(section)):
            if index % 2:
                depth += 1 if piece == "skip" else -1
            elif not depth:
                kept.append(piece)
        texts.append(marked_text("".join(kept)))
    return texts
