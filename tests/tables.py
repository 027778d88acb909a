"""One list of tables for both readers: Python's, and the explorer's in the browser."""

from pathlib import Path

import numpy as np

from tests.data import test_gaps, test_layouts, test_totals, test_values

ROWS = "a,12,31\nb,25,47\nc,31,90\nd,48,76\n"
PLAIN = "name,x,y\n" + ROWS
TABBED = PLAIN.replace(",", "\t")

COPIED = {
    "old line ends and quotes": 'name,x,y\r"Lee, J",1.5,10\r"a\nb ""q""",2,"1,200.50"\rc,3,-7',
    "empty last column": "sep=;\nx;y;\n1,5;10;\n2;1.200,5;\n3;−7;\n;;",
    "spaces in thousands": "x\ty\tname\n1,5\t10\tp\n2\t1 200,5\tq\n3\t-7\tr",
    "dollars": "\tx\ty\np\t1.5\t$10.00\nq\t2\t$1,200.50\nr\t3\t-$7.00\ns\t4\t$8",
    "lost tabs": "x\ty\n1.5\t10\n9\n\t3\n2\t1200.5\nNA\t1\n\n3\t-7\n4\t8",
    "a lost name": TABBED + "7\t8\n",
    "a title over tabs": "Lab 3: springs\t\t\n\t\t\n" + TABBED,
    "a title with numbers": "Table 2. Results for 2019 and 2020\n" + TABBED,
    "a year for a title": "2024\n" + PLAIN,
    "title, units, total and note": (
        "Trial 4\nname,x,y\n,cm,kg\n" + ROWS + "Total,116,244\n\nSource: my notes, 2024\n"
    ),
    "a total with no label": TABBED + "\t116\t244\n",
    "a total of one column": TABBED + "\t\t244\n",
    "a total of percentages": "name,x,y\na,10%,3\nb,30%,4\nc,60%,9\nTOTAL,100%,16\n",
    "a total in words": PLAIN + "Total,four rows,244\n",
    "an average": TABBED + "Average\t29\t61\n",
    "group means": (
        "n,x,y\na,1,2\nb,3,4\nc,5,9\nEast average,3,5\nd,2,1\ne,4,1\nf,9,4\nWest average,5,2\ng,1,1"
    ),
    "rounded subtotals": (
        "n,x,y\na,1203,877\nb,4410,2391\nc,958,7012\np,6572,10279\n"
        "d,3306,1544\ne,2871,6120\nf,7745,903\nq,13921,8568\n"
    ),
    "a share among percentages": "name,x,y\na,1,50%\nb,2,0.4\nc,4,35%\n",
    "percentages in an unused column": "x,y,z\n1,5,50%\n2,3,0.4\n4,9,35%\n",
    "a code in an unused column": "x,y,z\n1,5,3\n2,3,-999\n4,9,5\n5,7,4\n",
    "a slip beside names": PLAIN.replace("47", "4y"),
    "a gap word beside names": PLAIN.replace("47", "absent"),
    "gap words on the first row": PLAIN.replace("12,31", "absent,absent"),
    "units beside names": "name,x,y\nAnn,1,12 kg\nBo,2,15 kg\nCy,4,11 kg\n",
    "dates beside names": "name,x,y\nAnn,2020-01-01,2\nBo,2020-01-02,3\nCy,2020-01-09,5\n",
    "dates as digits": "date,y\n20240130,2\n20240131,3\n20240201,5\n",
    "one column beside names": "name,x\nAnn,1\nBo,2\nCy,4\n",
    "names that end in numbers": "area,x,y\nZone 1,490,538\nZone 2,740,757\nZone 3,310,420\n",
    "years for headings": "area,2010,2020\n" + ROWS,
    "thousands beside hundreds": 'x,y\n231,"2,037"\n536,"4,831"\n721,"6,404"\n',
    "thousands or decimals": "x\ty\n1\t1,234\n2\t5,678\n",
    "points that may part thousands": "x\ty\n1\t987\n2\t1.234\n4\t2.345\n",
    "a mark shown by another column": "x;y\n1,5;1.234\n2;987\n4;2.100\n",
    "decimal commas in one column": "x\n1,5\n2,5\n3,25\n",
    "leading gaps": "x,y,z,w\n1,52,NA,NA\n2,41,NA,NA\n4,4,2,3\n5,5,1,3\n",
}


def _cases():
    yield from COPIED.items()
    yield from test_layouts.SAME.items()
    yield from ((name, text) for name, (text, *_) in test_layouts.REFUSED.items())
    for cells, *_ in test_values.WRITTEN + test_values.DOUBTFUL:
        yield " ".join(cells), test_values.table(cells)
    for cells in [cells for cells, _ in test_gaps.CODED] + test_gaps.UNCODED:
        yield " ".join(map(str, cells[-4:])), test_gaps.table(cells)
    for name, arranged in test_totals.LAYOUTS.items():
        for seed in range(5):
            yield f"subtotals {name}, {seed}", test_totals.text(arranged(test_totals.groups(seed)))
    firms = test_totals.text(np.vstack(test_totals.groups(4, [30])))
    yield "a company called Total", firms.replace("n9a,", "Total,")
    for seed in range(20):
        random = np.random.default_rng(seed)
        rows = random.integers(1, 10 ** (1 + seed % 3), (random.integers(5, 80), 2))
        yield f"chance, {seed}", test_totals.text(rows)
    for path in sorted((Path(__file__).parents[1] / "datasets").glob("*.csv")):
        yield path.name, path.read_text(encoding="utf-8")


# Only text can be pasted.
TABLES = {name: text for name, text in _cases() if isinstance(text, str)}
