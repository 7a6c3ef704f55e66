import re

import openpyxl
import pytest

from chemlore import InputError
from chemlore.documents.tables import read_table


def table(path):
    found = read_table(path, path.read_bytes(), re.compile("smiles"), "`smiles`")
    return [found.columns, *found.rows]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_separators_titles_and_empty_rows(tmp_path, separator):
    (path := tmp_path / "a.csv").write_text("My compounds\n\nid,SMILES\n1,CCO\n,\n2\n".replace(",", separator))
    assert table(path) == [["id", "SMILES"], ["1", "CCO"], ["2", ""]]


def test_the_sheet_with_the_column_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    sheet.append(["id", "smiles"])
    sheet.append([7, "CCO"])
    book.save(tmp_path / "a.xlsx")
    assert table(tmp_path / "a.xlsx") == [["id", "smiles"], ["7", "CCO"]]


def test_a_missing_column_is_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("id,structure\n1,CCO\n")
    with pytest.raises(InputError, match="no column is headed `smiles`"):
        table(path)
