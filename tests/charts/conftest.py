import pytest

from sitegen.data.dataset import dataset_from_columns
from sitegen.lessons.evaluate import evaluate
from sitegen.lessons.parse import parse
from sitegen.lessons.render import LessonError, render

ODD = ["mass [kg]", "Sepal.Length", 'Father\'s "height"', "a\\b"]
# The slope of mass on age is 2.0602.
PETS = {
    "name": ["Eel", "Dog", "Cat", "</script><img src=x onerror=alert(1)> <?sitegen a 9?>", "Ant"],
    "age": [5.0, 2.0, 3.0, 4.0, 1.0],
    "mass": [12.617, 4.529, 7.481, 8.663, 4.383],
    "owner": ["p-one", "p-two", "p-three", "p-four", "p-five"],
    "paint": ["red", "red", "red", "red", "url(elsewhere.svg#a)"],
    **{name: [1.0, 2.0, 3.0, 5.0, 8.0 + index] for index, name in enumerate(ODD)},
}
# Five lines, so that a body starts on line 6.
FRONT = "---\ntitle: T\nfits:\n  pets: {data: pets, x: age, y: mass}\n---\n"


class Lessons:
    def page(self, text, table=PETS, **audience):
        lesson = parse(text if text.startswith("---") else FRONT + text)
        return render(evaluate(lesson, lambda name: dataset_from_columns(table, name)), **audience)

    def html(self, text, **options):
        return self.page(text, **options).body

    def problems(self, text, **options):
        """Each as (line, message), with lines counted from the start of `text`."""
        with pytest.raises(LessonError) as raised:
            self.page(text, **options)
        return [(p.place.line - 5, p.message) for p in raised.value.problems]


@pytest.fixture(scope="session")
def lessons():
    return Lessons()
