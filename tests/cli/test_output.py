import re
import zipfile

import openpyxl
from support.command import refusal


def test_what_a_library_prints_stays_off_standard_output(tmp_path):
    """openpyxl prints a line of its own when a named style is missing."""
    openpyxl.Workbook().save(tmp_path / "sound.xlsx")
    damaged = tmp_path / "damaged.xlsx"
    with zipfile.ZipFile(tmp_path / "sound.xlsx") as sound, zipfile.ZipFile(damaged, "w") as copy:
        for name in sound.namelist():
            copy.writestr(name, re.sub(rb"<cellStyleXfs.*</cellStyleXfs>", b"", sound.read(name)))
    assert "damaged workbook" in refusal("report", damaged, "--json")
