"""What is known of a page from its front matter alone."""

from sitegen.course.course import course_of
from sitegen.course.inputs import Inputs
from sitegen.course.standing import standing_of


def test_a_fit_with_computed_options_is_no_mistake(write):
    fits = '  a: {simulate: {shape: line}}\n  b: {from: a, line: ["{{ a.intercept }}", 1]}'
    folder = write({"a.md": f"---\nfits:\n{fits}\n---\nText."})
    course, path = course_of(folder / "a.md")
    assert standing_of(Inputs(course), path).has_sound_options
