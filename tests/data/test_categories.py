"""One spelling for each category."""

import pandas as pd
import pytest

import sitegen
from sitegen.problems import SitegenError


def table(cells):
    return "g,y\n" + "".join(f'"{cell}",{k * k % 13}\n' for k, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["Male", "male", "MALE ", "Male", "Female", "female"], ("Female", "Male")),
        (["New York", "new  york", "NEW YORK", "New York", "Leeds"], ("Leeds", "New York")),
        (["Yes", "yes", "No", "no", "NO", "No"], ("No", "Yes")),
        (["AA", "Aa", "aa"], ("AA", "Aa", "aa")),
        (["AABB", "aabb", "AaBb"], ("AABB", "AaBb", "aabb")),
        (["mW", "MW", "A1", "a1"], ("A1", "a1", "MW", "mW")),
        (["10", "-2", "9", "NA"], ("-2", "9", "10")),
    ],
)
def test_spellings_are_joined_and_codes_are_not(load, cells, levels):
    assert load(table(cells)).categories("g").levels == levels
    assert load(table(cells[::-1])).categories("g").levels == levels


def test_a_setting_overrules_either(load):
    assert len(load(table(["Male", "male"]), spellings="keep").categories("g").levels) == 2
    assert len(load(table(["M", "m"]), spellings="join").categories("g").levels) == 1


def test_the_page_says_so_and_any_spelling_names_the_category(write):
    folder = write({"t.csv": table(["Male", "male", "Female", "MALE", "female", "Male"] * 2)})
    made = sitegen.report(folder / "t.csv", folder / "r.html", x="g", y="y", predict="male")
    assert [c.term for c in made.model.coefficients] == ["intercept", "g[Male]"]
    assert "were joined" in made.path.read_text("utf-8") and "joined" in made.to_dict()["notes"][0]
    write({"t.csv": "g,x,y\nMale,1,2\nmale,2,5\nFemale,3,4\nMALE,4,9\nMale,5,7\n"})
    assert sitegen.report(folder / "t.csv", html=False, where='g == "male"').model.n == 4


def test_a_pandas_categorical_of_numbers_is_a_category_in_its_own_order():
    cylinders = pd.Series(pd.Categorical([4, 6, 8, 4, 6, 8], [8, 6, 4]), name="cyl")
    fit = sitegen.fit(cylinders, [30, 20, 14, 28, 22, 16])
    estimates = {c.term: round(c.estimate, 9) for c in fit.coefficients}
    assert estimates == {"intercept": 15, "cyl[6]": 6, "cyl[4]": 14}
    with pytest.raises(SitegenError, match="has two values"):
        sitegen.fit([30, 20, 14, 28, 22, 16], cylinders)
