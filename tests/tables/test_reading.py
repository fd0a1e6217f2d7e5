"""Files as people save them. Each must read as the clean one does, or name what is wrong."""

import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from overfitlab.tables.model import MAX_ROWS, Options, TableError
from overfitlab.tables.reading import read_table
from overfitlab.tables.roles import find_roles

CLEAN = """town,opened,height,income,cover
Besançon,2024-01-15,1.62,52000,None
Málaga,2024-02-03,1.805,1250.5,Full
Zürich,2024-11-23,-1.7,,None
Málaga,2024-03-04,2,800,Full
"""
HEADER, *ROWS = CLEAN.splitlines()
SEMICOLONS = CLEAN.replace(",", ";")


def read(text, **options):
    return read_table(text.encode() if isinstance(text, str) else text, Options(**options))


def dated(*dates):
    text = CLEAN
    for old, new in zip(
        ["2024-01-15", "2024-02-03", "2024-11-23", "2024-03-04"], dates, strict=True
    ):
        text = text.replace(old, new)
    return text


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    book.save(file)
    return file.getvalue()


def clean_cells():
    frame = pd.read_csv(
        io.StringIO(CLEAN), parse_dates=["opened"], keep_default_na=False, na_values=""
    )
    rows = [list(frame), *frame.astype(object).where(frame.notna(), None).to_numpy()]
    return {
        f"{c}{r}": v for r, row in enumerate(rows, 4) for c, v in zip("BCDEF", row, strict=True)
    }


SAME = {
    "clean": CLEAN,
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",,", ",?,").replace(",", "   "),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands points": SEMICOLONS.replace(".", ",")
    .replace("52000", "52.000")
    .replace("1250", "1.250"),
    "thousands spaces": SEMICOLONS.replace(".", ",").replace("52000", "52\u00a0000"),
    "thousands commas": CLEAN.replace("52000", '"52,000"').replace("1250.5", '"1,250.5"'),
    "currency": CLEAN.replace("52000", "$52000").replace("800", "$800").replace("1250", "$1250"),
    "title": f"Branches\nExported,today\n\n{CLEAN}",
    "sep line": f"sep=;\n{SEMICOLONS}",
    "group names": f"where,when,figures,figures,\n{CLEAN}",
    "units": "\n".join([HEADER, ",,m,EUR,", *ROWS]),
    "dashes": "\n".join([HEADER, ",,-,-,", *ROWS]),
    "total and note": f"{CLEAN}Total,,3.7,54050.5,\n\nSource: our books\n",
    "empty rows and columns": CLEAN.replace("\n", ",\n,,,,,\n"),
    "question mark": CLEAN.replace(",,", ", ? ,"),
    "letter case": CLEAN.replace("800,Full", "800,FULL"),
    "header again": "\n".join([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "day first": dated("15/1/2024", "3/2/2024", "23/11/2024", "4/3/2024"),
    "month first": dated("1/15/24", "2/3/24", "11/23/24", "3/4/24"),
    "named months": dated("15 Jan 2024", "03-Feb-24", '"November 23, 2024"', "4th March 2024"),
    "workbook": workbook(notes={"A1": "Read me"}, data={"A1": "Branches"} | clean_cells()),
}


@pytest.mark.parametrize("name", SAME)
def test_it_reads_as_the_clean_file_does(name):
    table = read(SAME[name])
    frame = table.frame
    assert list(table.types.items()) == list(
        zip(HEADER.split(","), ["category", "date", "number", "number", "category"], strict=True)
    )
    assert list(frame.town) == ["Besançon", "Málaga", "Zürich", "Málaga"]
    assert list(frame.opened.dt.strftime("%m-%d")) == ["01-15", "02-03", "11-23", "03-04"]
    assert list(frame.height) == [1.62, 1.805, -1.7, 2]
    np.testing.assert_array_equal(frame.income, [52000, 1250.5, np.nan, 800])
    assert list(frame.cover) == ["None", "Full", "None", "Full"]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("title", "Branches"),
        ("units", "EUR"),
        ("total and note", "total"),
        ("letter case", "FULL"),
        ("workbook", "data"),
    ],
)
def test_nothing_is_left_out_or_changed_silently(name, told):
    assert told in " ".join(finding.message for finding in read(SAME[name]).findings)


def test_headers_that_are_missing_or_look_like_data():
    assert list(read("\n".join(ROWS)).types) == [f"column {n}" for n in range(1, 6)]
    assert len(read("\n".join(ROWS)).frame) == 4
    assert list(read("land,2019,2020\nA,5,7\nB,8,3\nC,1,9").types) == ["land", "2019", "2020"]
    assert list(read('"a" "b"\n"1" 2.5 x\n"2" 3.5 y\n"3" 1 y').types) == ["column 1", "a", "b"]
    assert list(read("a,a,\n1,2,3\n4,5,6").types) == ["a", "a (2)", "column 3"]
    assert len(read("low,big\nhigh,big\nlow,small\nhigh,small").frame) == 4
    assert len(read("price,size\nhigh,big\nlow,small\nhigh,small").frame) == 3
    assert read(CLEAN, header=0).frame.iloc[0, 0] == "town"


def test_an_unnamed_index_is_an_identifier():
    text = pd.DataFrame({"a": np.sin(np.arange(40)), "b": ["x", "y"] * 20}).to_csv()
    assert find_roles(read(text)).ids == ["column 1"]


def test_ambiguity_is_asked_about_and_the_answer_is_used():
    dates = "day,n\n01/02/2024,1\n03/04/2024,2"
    with pytest.raises(TableError, match='"01/02/2024" on line 2') as asked:
        read(dates)
    assert asked.value.option == "dates"
    assert read(dates, dates="day-first").frame.day.iloc[0] == datetime.datetime(2024, 2, 1)
    with pytest.raises(TableError, match="thousands"):
        read("n;k\n1.250;a\n2.500;b")
    assert list(read("n;k\n1.250;a\n2.500;b", decimal="comma").frame.n) == [1250, 2500]


def test_times_codes_and_strays():
    table = read(
        "at,zip,rooms,land,size\n"
        + "2024-01-15 9:30 PM,01234,1,NA,5\n2024-01-15T10:00+02:00,90210,3+,FR,6\n" * 2
        + ",10001,2,DE,big"
    )
    assert list(table.frame["at"].dt.hour[:2]) == [21, 8]
    assert list(table.types.values()) == ["date", "category", "category", "category", "number"]
    assert table.frame.land.notna().all()
    assert any('"big" on line 6' in finding.message for finding in table.findings)
    assert read(CLEAN, types=(("height", "category"),)).types["height"] == "category"


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(260_000_000))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "empty"),
        (lambda: HEADER, "no rows"),
        (lambda: "just\nwords\n", "at least two"),
        (lambda: CLEAN + "Paris, Texas,2024-01-01,1,2,Full\n", "Line 6 has 6 cells"),
        (lambda: CLEAN.replace("Zürich", '"Zürich'), "Line 4 has a stray"),
        (lambda: "d,n\n13/01/2024,1\n01/13/2024,2", "mixes two ways"),
        (lambda: "a,b\n" + "1,2\n" * (MAX_ROWS + 1), "500,000 rows"),
        (lambda: "\n".join([",".join("1" * 2500)] * 3), "2,000 columns"),
        (lambda: b"1,2\n" * 13_000_000, "50 MB"),
        (lambda: SAME["workbook"][:900], "damaged"),
        (lambda: workbook(data={"A1": "a", "XFD1048576": 1}), "reaches row 1,048,576"),
        (bomb, "unpacks"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(TableError, match=cause):
        read(make())


CELLS = st.sampled_from(
    ["", " ", "1", "2.5", "3,5", "1.000", "x", "Total", '"', "NA", "1/2/2024", "٣", "1e999", "9:99"]
)


@settings(max_examples=300)
@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=6), st.sampled_from(",;\t "))
def test_any_text_is_read_or_refused_in_one_line(rows, separator):
    try:
        table = read("\n".join(separator.join(row) for row in rows))
    except TableError as error:
        assert "\n" not in str(error)
    else:
        assert list(table.frame) == list(table.types)
        assert len(table.frame) <= len(rows)
        find_roles(table)


def test_a_spreadsheets_day_numbers_are_dates_or_are_pointed_out():
    text = "order_date,pay\n45306,45000\n45325,41000"
    table = read(text)
    assert table.frame.order_date.iloc[0] == datetime.datetime(2024, 1, 15)
    assert table.types["pay"] == "number" and ["pay"] in [f.columns for f in table.findings]
    assert read(text, types=(("pay", "date"),)).types["pay"] == "date"
