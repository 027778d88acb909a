"""Which records under the header are rows of data, and whether their cells line up with it."""

import re
from itertools import takewhile

import numpy as np

from sitegen.data import limits
from sitegen.data.cells import END, VALUES, Kind, kind_of, tidy
from sitegen.data.layout.grid import Grid, Records
from sitegen.data.layout.header import FOOTNOTE_LINES, Header, spread
from sitegen.data.origin import Origin
from sitegen.wording.numbers import grouped
from sitegen.wording.words import count

_CREDIT = re.compile(r"(?i)\s*(?:(?:data )?sources?|notes?) ?:|©")


def data_rows(grid: Grid, records: Records, header: Header, origin: Origin) -> Records:
    split = np.searchsorted(records, np.int32(header.end))
    above = [r for r in records[:split].tolist() if header.record is None or r < header.record]
    origin.note_lines(above, "text above the table")
    origin.note_lines(header.further, "other names for the columns")
    rows = records[split:]
    for what, unwanted in (
        ("comment", _comments(grid, rows, header)),
        ("a repeat of the header", _repeated_headers(grid, header)),
    ):
        if len(unwanted):
            is_unwanted = np.isin(rows, unwanted)
            origin.note_lines(rows[is_unwanted].tolist(), what)
            rows = rows[~is_unwanted]
    if origin.settings.last_line is None and (footnotes := _footnotes(grid, rows, header)):
        origin.note_lines(footnotes, "text below the table")
        rows = rows[: -len(footnotes)]
    rows = _in_view(grid, rows, origin)
    if not len(rows):
        raise origin.error("this table has no rows of data.", header.record)
    if len(rows) > limits.ROWS:
        raise origin.error(f"this table has more than the limit of {grouped(limits.ROWS)} rows.")
    return rows


def _in_view(grid: Grid, rows: Records, origin: Origin) -> Records:
    """Rows may have been hidden to leave them out, or only to look at the others."""
    if not (grid.sheet and grid.sheet.hidden_rows) or origin.settings.hidden_rows == "keep":
        return rows
    is_hidden = np.isin(rows, grid.sheet.hidden_rows)
    if is_hidden.any() and origin.settings.hidden_rows is None:
        raise origin.error(
            f"this row is hidden or filtered out in the sheet ({grouped(is_hidden.sum())} of "
            f"{grouped(len(rows))} rows are). To leave such rows out or to use them as data, "
            f"{origin.setting('hidden_rows', 'drop', 'keep')}.",
            rows[is_hidden][0],
        )
    origin.note_lines(rows[is_hidden].tolist(), "hidden in the sheet")
    return rows[~is_hidden]


def _comments(grid: Grid, rows: Records, header: Header) -> list[int]:
    """A line such as `#1 seed,3,4` has the table's width and numbers, so it is data."""

    def is_data(record: int) -> bool:
        cells = grid.record(record)
        has_values = any(kind_of(cell) in (*VALUES, Kind.MISSING) for cell in cells[1:])
        # In a table of words alone, such as a roster, no row has numbers.
        has_values = has_values or (not header.numeric and cells[0][1:2].isalnum())
        is_hashed_out = 0 in header.numeric or cells[0].startswith(("# ", "//"))
        return len(cells) >= len(header.names) and has_values and not is_hashed_out

    marked = {
        *rows[grid.beginning_with(grid.comments.initials).take(rows)].tolist(),
        *rows[:1].tolist(),
    }
    marked.update(rows[-1:].tolist())
    return [record for record in marked if grid.is_comment(record) and not is_data(record)]


def _repeated_headers(grid: Grid, header: Header) -> Records:
    """Files joined end to end repeat their header, and its units."""
    places: list[int] = []
    if header.record is not None and any(kind_of(name) is Kind.WORD for name in header.names):
        line, place = grid.line(header.record) + b"\n", grid.start(header.record)
        repeats_it = grid.holds(line, place + len(line))
        while repeats_it and (place := grid.text.find(line, place + 1)) > 0:
            if grid.text.endswith((b"\n", "\n\ufeff".encode()), 0, place):
                places.append(place)
    repeats = grid.records_at(np.array(places, np.int64))
    if header.units and header.record is not None:
        units = grid.line(header.record + 1)
        after = [r + 1 for r in repeats.tolist() if r + 1 < len(grid) and grid.line(r + 1) == units]
        return np.concatenate([repeats, np.array(after, np.int32)])
    return repeats


def _footnotes(grid: Grid, rows: Records, header: Header) -> list[int]:
    """The last lines, if they have no numbers and are not just rows with gaps."""

    def filled(record: int) -> list[str]:
        return [cell for cell in grid.record(record) if cell.strip()] or [""]

    def is_text(record: int) -> bool:
        kinds = [kind_of(cell) for cell in filled(record)]
        has_values = any(kind in VALUES for kind in kinds)
        return kinds[0] is Kind.WORD and (not has_values or bool(_CREDIT.match(filled(record)[0])))

    if len(header.names) < 2 or not header.numeric:
        return []
    last = list(takewhile(is_text, rows[: -FOOTNOTE_LINES - 1 : -1].tolist()))[::-1]
    for place, record in enumerate(last):
        first, *others = filled(record)
        is_prose = _CREDIT.match(first) or first[0] in "*†" or len(first.split()) > 5
        after_gap = not grid.line(record - 1).strip(b' "' + grid.delimiter)
        is_misfit = not others and (0 in header.numeric or grid.widths[record] == 1)
        if is_prose or after_gap or is_misfit:
            return last[place:]
    return []


def has_row_names(grid: Grid, rows: Records, header: Header) -> bool:
    """R's write.table starts each row with a name, and gives that column no header."""
    if header.record is None or (grid.widths[rows] != len(header.names) + 1).any():
        return False
    sample = spread(rows, 50).tolist()
    cells = [grid.record(record) for record in sample]
    names = [row[0].strip() for row in cells]
    if not any(row[-1].strip() for row in cells) or len(set(names)) < len(names):
        return False
    if all(grid.line(record).startswith(b'"') for record in [header.record, *sample]):
        return True
    # With commas, the extra cell is as likely to be the second half of 1,5.
    start = int(names[0] != "0")
    positions = (np.searchsorted(rows, np.array(sample, np.int32)) + start).tolist()
    is_counted = names == [str(position) for position in positions]
    return grid.delimiter != b"," and (is_counted or all(kind_of(n) is Kind.WORD for n in names))


def check_alignment(grid: Grid, rows: Records, header: Header, width: int, origin: Origin) -> None:
    """A row with too many or too few cells would put its numbers in the wrong columns."""
    _check_quotes(grid, rows, width, origin)
    widths = grid.widths[rows]
    if (widths == width).all():
        return
    lacks_numbers = (widths > 1) & (widths < min(width, max(header.numeric, default=0) + 1))
    bad = _shifted(grid, rows[lacks_numbers], rows[widths == width], header)
    for column in range(width, widths.max()):
        bad += first_filled(grid, column, rows[widths > column])
    # `Ann,1,234,` under `name,pay,notes` spills into a last column that is otherwise left empty.
    exact = rows[widths == width]
    if len(exact) and not all(grid.record(r)[-1].strip() for r in spread(exact, 50).tolist()):
        spilt = rows[widths > width]
        if len(spilt) < len(exact):
            bad += first_filled(grid, width - 1, spilt)
    if bad:
        record = min(bad)
        found = int(grid.widths[record])
        advice = "Give every column a cell, even if it is empty."
        if found > width:
            advice = "Put quotes around a cell that holds the delimiter, or name the extra column."
        if record >= rows[-min(len(rows), 5)] and record > rows[0]:
            advice += f" If the data end above it, {origin.setting('last_line', record)}."
        elif record == rows[0]:
            advice += " If the file was split wrongly, "
            advice += origin.setting("delimiter", "comma", "semicolon", "tab", "space") + "."
        message = (
            f"this line has {count(found, 'cell')}, but the table has {count(width, 'column')}."
        )
        raise origin.error(f"{message} {advice}", record)


def _shifted(grid: Grid, short: Records, whole: Records, header: Header) -> list[int]:
    """The first short row that may lack some cell other than its last, which tools leave off."""
    if grid.from_spaces or not len(whole):
        return [int(record) for record in short[:1]]
    models = [list(map(kind_of, grid.record(record))) for record in spread(whole, 24).tolist()]
    worded = [c for c, kinds in enumerate(zip(*models, strict=True)) if set(kinds) == {Kind.WORD}]
    for record in spread(short, 1000).tolist():
        kinds = list(map(kind_of, grid.record(record)))
        if any(kinds[c] in VALUES for c in worded if c < len(kinds)):
            return [record]
        if any(kinds[c] is Kind.WORD for c in header.numeric if c < len(kinds)):
            return [record]
    return []


def first_filled(grid: Grid, column: int, rows: Records) -> list[int]:
    """The first of these records with something in the column, if there is one."""
    done = 0
    for piece in grid.column(column, rows):
        if piece.strip(b" \t" + END):
            cells = piece.decode().split(END.decode())
            if (place := next((i for i, c in enumerate(cells) if tidy(c)), None)) is not None:
                return [int(rows[done + place])]
        done += piece.count(END)
    return []


def _check_quotes(grid: Grid, rows: Records, width: int, origin: Origin) -> None:
    """Two stray quotes, such as ditto marks, make one cell of all the rows between them."""
    if width < 2 or not len(grid.multiline):
        return
    suspects = grid.multiline[np.isin(grid.multiline, rows)]
    for record in suspects[~np.isin(suspects, grid.with_uneven_lines(width))]:
        inside = sum(
            cell.count(grid.delimiter.decode()) for cell in grid.record(record) if "\n" in cell
        )
        if inside >= width - 1:
            swallowed = count(grid.line(record).count(b"\n"), "line")
            raise origin.error(
                f"a quote opens here and swallows the next {swallowed}. "
                "Remove it, or close it on this line.",
                record,
            )
