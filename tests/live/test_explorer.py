from playwright.sync_api import expect

from sitegen.wording.numbers import show
from tests.conftest import ROOT
from tests.live.pages import figure, fit, galton
from tests.live.reader import line_of
from tests.tables import TABLES

X, Y = [1.5, 2, 3, 4], [10, 1200.5, -7, 8]


def test_a_pasted_table_can_be_explored_and_its_points_removed(read):
    model = fit(points={"x": X, "y": Y})
    reader = read(figure("explorer"))
    notice, paste = reader.root.get_by_role("status"), reader.root.get_by_role("textbox")
    paste.fill("who\t<b>a</b>\tb\np\t1,5\t10\n</script>\t2\t1200,5\nr\t3\t-7\ns\t4\t8\nt\t5\t")
    expect(notice).to_contain_text("Read 5 rows and 2 number columns")
    assert reader.line("all_") == line_of(model)
    assert reader.status == "Left out for a missing value: 1 row."
    expect(reader.alive().root.locator(".live-drawing")).to_contain_text("<b>a</b>")

    reader.click(2, 1200.5)
    expect(reader.use("checkbox", "</script>")).to_be_checked()
    assert reader.line("now_") == line_of(model.without_positions([1]))
    reader.reset()
    assert reader.line("now_") == line_of(model)

    paste.fill("1\t1,000\n2\t3,000\n3\t4,000")
    expect(notice).to_contain_text("Choose under “Decimal mark”")
    assert reader.line("now_") == line_of(model)
    reader.use("combobox", "Decimal mark").select_option("point")
    expect(notice).to_contain_text("Read 3 rows")
    assert reader.numbers("now_slope") == ["1500"]
    assert reader.page.evaluate("localStorage.length + sessionStorage.length") == 0

    reader.page.emulate_media(media="print")
    expect(reader.root.locator(".live-drawing")).to_be_visible()
    assert "1500" in reader.root.inner_text()
    assert "Invented" not in reader.root.inner_text()


def test_a_file_saved_as_unicode_text_opens(read):
    reader = read(figure("explorer"))
    text = "Größe\tb\r\n" + "".join(f"{x}\t{y}\r\n" for x, y in zip(X, Y, strict=True))
    saved = {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    reader.root.locator("[type=file]").set_input_files(saved)
    expect(reader.use("combobox", "x")).to_contain_text("Größe")
    reader.chart.focus()
    reader.keys("Home", "Space")
    assert reader.line("now_") == line_of(fit(points={"x": X[1:], "y": Y[1:]}))


def explorer(read):
    reader = read(figure("explorer"))
    return reader, reader.root.get_by_role("textbox"), reader.root.get_by_role("status")


def choose(reader, **menus):
    for name, label in menus.items():
        reader.use("combobox", name).select_option(label=label)


def test_a_fault_in_one_column_does_not_stop_the_others(read):
    reader, _, notice = explorer(read)
    reader.root.locator("[type=file]").set_input_files(ROOT / "datasets" / "galton.csv")
    expect(notice).to_contain_text("“family” cannot be chosen. On line 611, “136A”")
    choose(reader, x="midparent", y="child")
    assert reader.line("now_") == line_of(galton())


def test_totals_and_gap_codes_wait_for_an_answer_about_that_table(read):
    reader, paste, notice = explorer(read)
    before, totals = reader.line("now_"), reader.use("combobox", "Totals")
    expect(totals).to_be_hidden()
    paste.fill(TABLES["title, units, total and note"])
    expect(notice).to_contain_text("full marks on line 8.")
    assert reader.line("now_") == before
    choose(reader, Totals="leave them out")
    expect(notice).to_contain_text("Left out as totals: line 8.")
    x, y = [12, 25, 31, 48], [31, 47, 90, 76]
    assert reader.line("now_") == line_of(fit(points={"x": x, "y": y}))
    choose(reader, Totals="keep them as data")
    expect(notice).to_contain_text("Read 5 rows")

    text = "x,y\n12,31\n25,47\n40,-999\n31,90\n48,76\nTotal,244"
    other = {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()}
    reader.root.locator("[type=file]").set_input_files(other)
    expect(notice).to_contain_text("full marks on line 7.")
    choose(reader, Totals="leave them out")
    expect(notice).to_contain_text("On line 4, “-999” looks like a code for a gap")
    choose(reader, **{"Gap marks": "they mark gaps"})
    expect(notice).to_contain_text("Taken as gaps: “-999”.")
    assert reader.line("now_") == line_of(fit(points={"x": x, "y": y}))


def test_the_chosen_columns_outlast_an_edit(read):
    reader, paste, notice = explorer(read)
    text = "a,b,c\n1,5,2\n2,3,7\n4,9,3\n"
    paste.fill(text)
    expect(notice).to_contain_text("Read 3 rows")
    choose(reader, x="c", y="a")
    wanted = line_of(fit(points={"x": [2, 7, 3, 8], "y": [1, 2, 4, 9]}))
    for edited, said in {
        text + "9,1,8": "Read 4 rows",
        text + "9,1,8o": "On line 5, “8o”",
        "Renamed\n" + text.replace("c", "cost") + "9,1,8": "headings from line 2",
        "new,a,b,cost\n6,1,5,2\n4,2,3,7\n7,4,9,3\n1,9,1,8": "4 number columns",
    }.items():
        paste.fill(edited)
        expect(notice).to_contain_text(said)
        assert reader.line("now_") == wanted


def test_every_number_is_in_view_on_a_phone(read):
    x, y = [1e-5, 2e-5, 3e-5, 5e-5], [-5.4e6, -7.1e6, -3e6, -9.9e6]
    reader = read(figure("explorer"), viewport={"width": 320, "height": 700})
    reader.root.get_by_role("textbox").fill("\n".join(map("{:f}\t{:f}".format, x, y, strict=True)))
    expect(reader.root.get_by_role("status")).to_contain_text("Read 4 rows")
    assert reader.numbers("now_rms_error") == [show(fit(points={"x": x, "y": y}).rms_error)]
    edges = reader.root.locator("th, td, select, button, label").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().right)"
    )
    assert max(edges) <= 320
