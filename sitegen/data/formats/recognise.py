"""Which kind of file this is. Its first bytes tell, since a name is often wrong."""

import io
import re
from pathlib import Path

from sitegen.data import limits
from sitegen.data.layout.delimited import read_delimited
from sitegen.data.layout.grid import Grid
from sitegen.data.origin import Origin
from sitegen.problems import Place
from sitegen.storage.text import read_bytes

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
# Microsoft's container, or the bare sheet that Excel 2 to 4 saved.
_XLS = re.compile(rb"\xd0\xcf\x11\xe0|\x09\x00\x04\x00|\x09[\x02\x04]\x06\x00")
# Before Stata 13, a file began with its version, its byte order and a 1.
_STATA = re.compile(rb"<stata_dta>|[\x66-\x73][\x00-\x02]\x01")
_SPSS = re.compile(rb"\$FL[23]|.{8}ENCRYPTEDSAV", re.DOTALL)
_MARKUP = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table)\b")
_BEST_DEFLATION = 1032


def read_grid(path: Path, origin: Origin) -> Grid:
    data = read_bytes(path, Place(origin.shown_as), limits.BYTES)
    if data.startswith(_GZIP):
        data = _unpacked(data, origin)
    if data.startswith(_ZIP) or _XLS.match(data):
        return _read_workbook(data, origin)
    if origin.settings.sheet is not None:
        raise origin.error("a sheet was named, but this file is not a workbook, so it has none.")
    if (is_stata := _STATA.match(data)) or _SPSS.match(data):
        from sitegen.data.formats.stata_spss import read_cases

        return read_cases(data, "Stata" if is_stata else "SPSS", origin)
    if path.suffix.lower() == ".xls" and _MARKUP.match(data):
        raise origin.error(
            "this is a web page or XML, although it is named like a workbook. Open it in a "
            "spreadsheet program, and save it as .xlsx or CSV."
        )
    return read_delimited(data, origin)


def _unpacked(data: bytes, origin: Origin) -> bytes:
    import gzip
    import zlib

    too_large = f"this file unpacks to more than the limit of {limits.BYTES / 1e9:g} GB"
    # A whole file ends with its size, but only that of its last part, and only up to 4 GB.
    if limits.BYTES < int.from_bytes(data[-4:], "little") <= _BEST_DEFLATION * len(data):
        raise origin.error(f"{too_large}, or its end is missing.")
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as packed:
            while unpacked.write(packed.read(1 << 22)):
                if unpacked.tell() > limits.BYTES:
                    raise origin.error(f"{too_large}.")
    except OSError, EOFError, zlib.error:
        raise origin.error("this compressed file is damaged, or its end is missing.") from None
    return unpacked.getvalue()


def _read_workbook(data: bytes, origin: Origin) -> Grid:
    import zipfile

    from sitegen.data.formats.workbook import Workbook, reading_workbook, sheet_grid

    book: Workbook
    with reading_workbook(origin):
        if not data.startswith(_ZIP):
            from sitegen.data.formats.xls import XlsWorkbook

            return sheet_grid(XlsWorkbook(data, origin), origin)
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > limits.BYTES:
            limit = f"{limits.BYTES / 1e9:g} GB"
            raise origin.error(f"this workbook unpacks to more than the limit of {limit}.")
        if "META-INF/manifest.xml" in archive.namelist():
            from sitegen.data.formats.ods import OdsWorkbook

            book = OdsWorkbook(archive, origin)
        else:
            from sitegen.data.formats.xlsx import XlsxWorkbook

            book = XlsxWorkbook(data, archive, origin)
        return sheet_grid(book, origin)
