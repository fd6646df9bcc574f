"""The rows of a CSV or XLSX file, as people save them."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl

from ...errors import ConfigError
from ...specs.yamlfile import read_text

MAX_ROWS = 10_000
_MOST_UNPACKED = 100 * 1024 * 1024
_MOST_COLUMNS = 100


def read_table(path: Path, header_has: str) -> list[tuple[int, dict[str, str]]]:
    """Each row that is not blank, with its line. Column names are in lower snake case."""
    rows = _sheet(path) if zipfile.is_zipfile(path) else _delimited(path, header_has)
    rows = [(line, cells) for line, cells in rows if any(cell.strip() for cell in cells)]
    start = next((n for n, (_, cells) in enumerate(rows) if header_has in _names(cells)), None)
    if start is None:
        raise ConfigError(f"{path} has no column {header_has!r}.")
    if len(rows) > MAX_ROWS:
        raise ConfigError(f"{path} has over {MAX_ROWS} rows. Split it.")
    names = _names(rows[start][1])
    for name in {name for name in names if name and names.count(name) > 1}:
        raise ConfigError(f"{path}:{rows[start][0]}: there are two columns {name!r}.")
    for line, cells in rows[start + 1 :]:
        if any(cell.strip() for cell in cells[len(names) :]):
            raise ConfigError(f"{path}:{line}: more cells than columns. Quote text with commas.")
    body = rows[start + 1 :]
    return [(line, dict(zip(names, map(str.strip, cells), strict=False))) for line, cells in body]


def _names(cells: list[str]) -> list[str]:
    return ["_".join(cell.lower().replace("-", " ").split()) for cell in cells]


def _delimited(path: Path, header_has: str) -> list[tuple[int, list[str]]]:
    text = read_text(path)
    header = next((each for each in text.lower().split("\n") if header_has[:4] in each), "")
    reader = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=header.count), strict=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise ConfigError(f"{path}:{reader.line_num}: not valid CSV: {error}.") from None


def _sheet(path: Path) -> list[tuple[int, list[str]]]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_UNPACKED:
                raise ConfigError(f"{path} unpacks to over {_MOST_UNPACKED >> 20} MB.")
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        rows = book.worksheets[0].iter_rows(1, MAX_ROWS + 1, 1, _MOST_COLUMNS, values_only=True)
        cells = (["" if cell is None else str(cell) for cell in row] for row in rows)
        return list(enumerate(cells, 1))
    except ConfigError:
        raise
    except Exception as error:  # openpyxl lets whatever its parsers raise come through
        raise ConfigError(f"{path} is not a readable XLSX workbook: {error}") from None
