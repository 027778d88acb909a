import re

PRACTICE = "content/lessons/2-practice.md"


def test_a_worksheet_and_its_key(run, poppler, tmp_path):
    run("new", ".")
    assert run("handout", PRACTICE, "-o", "sheet.pdf").exit_code == 0
    run("handout", PRACTICE, "-o", "key.pdf", "--solutions", "--paper", "letter")
    assert "(A4)" in poppler("pdfinfo", "sheet.pdf")
    assert "(letter)" in poppler("pdfinfo", "key.pdf")
    sheet, key = (poppler("pdftotext", "-layout", f"{name}.pdf", "-") for name in ("sheet", "key"))
    pages = sheet.split("\f")[:-1]
    assert re.match(r"\s*Name\s+Date", sheet) and "Name" not in key
    assert all(re.search(f"{n} ?/ ?{len(pages)}", page) for n, page in enumerate(pages, 1))
    assert "coldest day" in key and "accept" in key
    assert not re.search(r"coldest day|accept|Check|Hint|Try another|file:", sheet)
    run("handout", PRACTICE, "-o", "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / "sheet.pdf").read_bytes()


def test_text_fills_the_room_that_a_figure_leaves(write, run, poppler):
    before, after = ("".join(f"{word} {n}.\n\n" for n in range(18)) for word in ("Before", "After"))
    front = "---\ntitle: A\nfits:\n  f: {simulate: {shape: line}}\n---\n"
    write({"a.md": f"{front}{before}/// figure | scatter\n    fit: f\nWhole.\n///\n\n{after}"})
    run("handout", "a.md", "-o", "a.pdf")
    first, second, *_ = poppler("pdftotext", "a.pdf", "-").split("\f")
    assert "After 1." in first and "Whole." in second and "Simulated data." in second


def test_an_equation_goes_below_a_figure_and_not_beside_it(write, run, poppler):
    front = "---\ntitle: A\nfits:\n  f: {simulate: {shape: line}}\n---\n"
    figure = "Before.\n\n" * 18 + "/// figure | scatter\n    fit: f\n///\n\n"
    write({"a.md": front + figure + "$$\\text{first and last}$$\n\n" * 14})
    run("handout", "a.md", "-o", "a.pdf")
    boxes = poppler("pdftotext", "-bbox", "a.pdf", "-")
    starts = re.findall(r'xMin="([0-9]+)[^>]*>first<', boxes)
    assert len(starts) == 14 and len(set(starts)) == 1


def test_a_wide_equation_is_whole_and_leaves_the_text_its_size(write, run, poppler):
    terms = " + ".join(rf"\text{{term{n}}}" for n in range(100, 124))
    shapes = (
        f"$${terms}$$",
        f"So ${terms}$.",
        rf"$$\frac{{{terms}}}{{2}}$$",
        rf"$$a &= {terms} \\$$",
    )
    write({"a.md": "\n\n".join(["# Wide", *shapes]), "b.md": "# Wide"})
    run("handout", "a.md", "-o", "a.pdf")
    run("handout", "b.md", "-o", "b.pdf")
    wide, bare = (poppler("pdftotext", "-bbox", f"{name}.pdf", "-") for name in "ab")
    assert wide.count("term100") == wide.count("term123") == len(shapes)
    assert max(map(float, re.findall(r'xMax="([0-9.]+)"', wide))) < 540
    assert re.search(r".*>Wide</word>", wide)[0] == re.search(r".*>Wide</word>", bare)[0]


def test_a_question_is_on_the_same_page_as_its_room_to_answer(write, run, poppler):
    part = "//// part | numeric\n    answer: 1\nPart{n}?\n////\n"
    exercise = "/// exercise\nStem{n}.\n\n" + "More words.\n\n" * 3 + part * 2 + "///\n"
    write({"a.md": "# A\n" + "\n".join(exercise.format(n=n) for n in range(6))})
    run("handout", "a.md", "-o", "a.pdf")
    pages = poppler("pdftotext", "a.pdf", "-").split("\f")[:-1]
    assert len(pages) > 1
    for page in pages:
        assert 2 * page.count("Stem") == page.count("Part") == page.count("Answer")


def test_each_variant_can_be_printed_with_its_owner_on_every_page(write, run, poppler):
    run("new", ".")
    write({"class.csv": 'id,name\n01,"Zoë ""Z"" </style> O\\Neil"\n'})
    run("handout", "content/lessons/3-homework.md", "-o", "hw", "--roster", "class.csv", "--pdf")
    first, *rest = poppler("pdftotext", "hw/students/01.pdf", "-").split("\f")[:-1]
    name = 'Zoë "Z" </style> O\\Neil'
    assert first.count(name) == 2 and all(name in page for page in rest)
    assert "Exercise 3.1 A" in poppler("pdftotext", "hw/teacher/key.pdf", "-")


def test_a_figure_never_parts_an_example_from_its_solution(write, run, poppler):
    front = "---\ntitle: A\nfits:\n  f: {simulate: {shape: line}}\n---\n"
    figure = "Before.\n\n" * 18 + "/// figure | scatter\n    fit: f\nWhole.\n///\n\n"
    steps = "Step.\n\n" * 14
    write({"a.md": f"{front}{figure}/// example\nAsked.\n//// solution\n{steps}////\n///\n"})
    run("handout", "a.md", "-o", "a.pdf")
    text = poppler("pdftotext", "-layout", "a.pdf", "-")
    assert text.index("Whole.") < text.index("Asked.")


def test_printed_numbers_do_not_skip_a_figure_in_an_answer(write, run, poppler):
    plain = "///// figure | axes\nBare.\n/////\n"
    named = "///// figure | axes\n    id: named\nNamed.\n/////\n"
    after = "See [](#named).\n\n/// figure | axes\nLast.\n///\n"
    write({"a.md": f"/// predict\nWhich?\n//// reveal\n{plain}{named}////\n///\n\n{after}"})
    run("handout", "a.md", "-o", "a.pdf")
    run("handout", "a.md", "-o", "key.pdf", "--solutions")
    sheet, key = (" ".join(poppler("pdftotext", f"{n}.pdf", "-").split()) for n in ("a", "key"))
    assert re.search("Figure 1 is in the answer.* See Figure 1.* Figure 2 Last", sheet)
    assert "Figure 1 Named." in key and "not printed" not in key
