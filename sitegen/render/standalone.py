"""One HTML file that holds everything it needs."""

from collections.abc import Iterable
from functools import cache

from markupsafe import Markup

from sitegen.render import assets
from sitegen.render.fonts import font_file
from sitegen.render.media import data_url
from sitegen.render.templates import Templates


def standalone_page(
    templates: Templates,
    *,
    title: str,
    body: Markup,
    language: str = "en",
    description: str = "",
    course_id: str = "",
    extra_styles: str = "",
    also_needs: Iterable[str] = (),
) -> str:
    """`body` supplies the landmarks, such as `<main class="sheet">`."""
    bundles = list(dict.fromkeys([*assets.needs(body), *also_needs]))
    vega = ""
    if "vega" in bundles:
        from sitegen.render.vega_runtime import vega_runtime

        vega = vega_runtime()
    page = templates.render(
        "standalone.html",
        title=title,
        body=body,
        language=language,
        description=description,
        course_id=course_id,
        styles=[
            *map(_with_fonts, map(assets.styles, bundles)),
            assets.inline_styles(extra_styles),
        ],
        scripts=[Markup(code) for bundle in bundles if (code := assets.script(bundle))],
        vega=Markup(vega),
    )
    return str(page)


@cache
def _with_fonts(css: str) -> Markup:
    return Markup(assets.FONT_URL.sub(lambda u: f"url({data_url(u[1], font_file(u[1]))})", css))
