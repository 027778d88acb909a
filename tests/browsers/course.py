"""A small course with each thing that browsers differ on, and measures of how it is set."""

FRONT = "---\ntitle: T\nfits:\n  few: {points: {x: [1, 2, 3, 4], y: [3, 5, 7, 9]}}\n---\n"
EXERCISE = "/// exercise | numeric\n    answer: few.slope\nWhat is the slope?\n///\n"
LESSON = """
/// figure | drag
    fit: few
Drag a point.
///

/// chart
    spec:
      data: {sequence: {start: 0, stop: 5, as: x}}
      params: [{name: slope, value: 1, bind: {input: range, min: 1, max: 3}}]
      transform: [{calculate: slope * datum.x, as: y}]
      mark: line
      encoding: {x: {field: x, type: quantitative}, y: {field: y, type: quantitative}}
A line.
///

/// video | A film
    url: https://youtu.be/abc
What is said.
///

/// solution
The answer.
///
"""
MATHS = r"""
<span id="signs">%“”…</span>

Take $\bar{x}$, $\hat{y}$, $\hat{Y}$ and $\vec{v}$.

$$y = a + b x$$

$$\boxed{x} \quad \cancel{x} \quad x$$

It is $x$. It is **$y$**. It is ($z$), or “$w$”. It is
$y = a + b x + c x + d x + e x + f x + g x + h x + i x$.
"""
FILES = {
    "content/course.toml": 'title = "C"\naccent = "#a00"',
    "content/lesson.md": FRONT + EXERCISE + LESSON,
    "content/other.md": FRONT + EXERCISE,
    "content/maths.md": FRONT + MATHS,
    "templates/styles/course/own.css": ":root { --paper: light-dark(#fff, rgb(1, 2, 3)); }",
}

# The widths of the last paragraph at which a mark and its formula are on different lines.
PARTED_MARKS = """(() => {
    const paragraph = [...document.querySelectorAll("article p")].at(-1), parted = [];
    const texts = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT), pairs = [];
    const formulas = [...paragraph.querySelectorAll("math")];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest("math")) continue;
        const before = formulas.filter(one => one.compareDocumentPosition(text) & 4).length;
        for (const mark of text.data.matchAll(/[.,)”(“]/g)) {
            const range = new Range();
            range.setStart(text, mark.index);
            range.setEnd(text, mark.index + 1);
            pairs.push([range, formulas["(“".includes(mark[0]) ? before : before - 1]]);
        }
    }
    for (let width = 20; width < 700; width += 3) {
        paragraph.style.width = `${width}px`;
        const isParted = pair => {
            const [mark, formula] = pair.map(one => one.getBoundingClientRect());
            return mark.top > formula.bottom || mark.bottom < formula.top;
        };
        if (pairs.some(isParted)) parted.push(width);
    }
    return [pairs.length, parted];
})()"""
