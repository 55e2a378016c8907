import csv
import io

import openpyxl
import pandas as pd
import pytest
from helpers import write_image, write_table
from hypothesis import given
from hypothesis import strategies as st

from reidkit import InputError
from reidkit.data import spreadsheets
from reidkit.data.dates import parse_time_bound, require_times
from reidkit.data.reader import read_samples
from reidkit.data.samples import BOX_COLUMNS, MISSING_VALUES

CLEAN = """path,identity,camera,time,x1,y1,x2,y2
a/1.jpg,Émile,gate,2024-03-31 14:05,1.5,2,20,40
a/2.jpg,007,hall,2024-04-01 09:00,,,,
b/1.jpg,7,gate,2024-04-02 00:00,0,0,10,10
"""
INVALID_TIMES = [
    "0000-01-01",
    "0000:00:00 00:00:00",
    "00000101",
    "0001-01-01T00:00:00",
    "0024-03-31",
    "31/03/0000",
    "1 Jan 0000",
    "9999-12-31",
]
VARIANTS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("1.5", "1,5").encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Windows-1252 and CR": CLEAN.replace("\n", "\r").encode("cp1252"),
    "a byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "an irregular header": CLEAN.replace("path,identity", " PATH , Identity")
    .replace("x1", "X 1")
    .encode(),
    "a title": ("Field season, 2024\n\n" + CLEAN).encode(),
    "empty rows": CLEAN.replace("\n", "\n,,,,,,,\n\n").encode(),
    "a repeated header": CLEAN.replace("b/1", CLEAN.splitlines()[0] + "\nb/1").encode(),
    "Windows paths": CLEAN.replace("a/", ".\\a\\").encode(),
    "a leading slash": CLEAN.replace("a/", "/a/").encode(),
    "spaces around cells": CLEAN.replace(",", " , ").encode(),
    "a decomposed accent": CLEAN.replace("É", "E\u0301").encode(),
    "day first": CLEAN.replace("2024-03-31", "31/03/2024").replace("2024-04-01", "1/4/24").encode(),
    "month first": CLEAN.replace("2024-03-31 14:05", "3/31/2024 2:05 PM")
    .replace("2024-04-01", "04/01/2024")
    .encode(),
    "month names": CLEAN.replace("2024-03-31", "31 Mar 2024")
    .replace("2024-04-02 00:00", "2-Apr-24")
    .encode(),
    "EXIF dates": CLEAN.replace("2024-03-31 14:05", "2024:03:31 14:05:00").encode(),
    "UTC offsets": CLEAN.replace("14:05", "14:05:00+09:00")
    .replace(" 09:00", "T09:00:00Z")
    .encode(),
    "serial days": CLEAN.replace("2024-04-01 09:00", "45383.375").encode(),
}


def read_rows(path, /, **columns):
    return read_samples(path, columns).table.drop(columns=["row", "source"])


def test_clean_table_is_parsed(tmp_path):
    rows = read_rows(write_table(tmp_path, CLEAN))
    assert rows["identity"].tolist() == ["Émile", "007", "7"]
    assert rows["path"][0] == str(tmp_path / "a/1.jpg")
    assert rows["time"][1] == pd.Timestamp(2024, 4, 1, 9)
    assert rows.loc[0, BOX_COLUMNS].tolist() == [1.5, 2, 20, 40]
    assert rows.loc[1, BOX_COLUMNS].isna().all()


@pytest.mark.parametrize("variant", VARIANTS)
def test_format_variant_gives_the_same_rows(tmp_path, variant):
    clean = read_rows(write_table(tmp_path, CLEAN))
    (tmp_path / "other.csv").write_bytes(VARIANTS[variant])
    pd.testing.assert_frame_equal(read_rows(tmp_path / "other.csv"), clean)


def test_workbooks_and_parquet_with_typed_cells_give_the_same_rows(tmp_path):
    clean = read_rows(write_table(tmp_path, CLEAN))
    typed = pd.read_csv(tmp_path / "photos.csv", dtype={"identity": str}, parse_dates=["time"])
    typed.to_parquet(tmp_path / "t.parquet")
    with pd.ExcelWriter(tmp_path / "t.xlsx") as workbook:
        pd.DataFrame({"notes": ["none"]}).to_excel(workbook, sheet_name="About")
        typed.assign(identity=["Émile", "007", 7]).to_excel(
            workbook, sheet_name="Data", index=False, startrow=2, startcol=1
        )
    for name in "t.parquet", "t.xlsx":
        pd.testing.assert_frame_equal(read_rows(tmp_path / name), clean)


def test_merged_cell_applies_to_each_of_its_rows(tmp_path):
    workbook = openpyxl.Workbook()
    for row in ["identity", "path"], ["Ada", "1.jpg"], [None, "2.jpg"], [None, "3.jpg"]:
        workbook.active.append(row)
    workbook.active.merge_cells("A2:A3")
    workbook.save(tmp_path / "t.xlsx")
    assert read_rows(tmp_path / "t.xlsx")["identity"].fillna("-").tolist() == ["Ada", "Ada", "-"]


def test_column_mapping_renames_joins_and_ignores(tmp_path):
    write_image(tmp_path / "Good/Dan/1.jpg")
    (path := tmp_path / "t.csv").write_text(
        "FileName,Path,ID,Group,Taken\n1.jpg,/Good/Dan,Dan,G58,03-07-2014\n"
    )
    row = read_rows(
        path, path="Path+FileName", identity="id", group="", time="Taken@%d-%m-%Y"
    ).iloc[0]
    assert (row["path"], row["identity"], row["time"]) == (
        str(tmp_path / "Good/Dan/1.jpg"),
        "Dan",
        pd.Timestamp(2014, 7, 3),
    )
    assert pd.isna(row["group"])
    with pytest.raises(InputError, match=r"no columns named 'Name'.*FileName"):
        read_samples(path, {"identity": "Name"})


def test_missing_value_markers_are_unlabelled(tmp_path):
    rows = read_rows(
        write_table(
            tmp_path,
            "path,identity\n1.jpg,\n2.jpg,NA\n3.jpg,Unknown\n4.jpg,#REF!\n5.jpg,Ada\u00a0L\n",
        )
    )
    assert rows["identity"].isna().tolist() == [True, True, True, True, False]
    assert rows["identity"][4] == "Ada L"


def test_nan_and_na_are_names_only_in_title_case(tmp_path):
    cells = ["Nan", " Na ", "NA", "na", "NaN", "nan", "NAN", "n/a", "N/A", "<NA>", "None"]
    path = write_table(
        tmp_path, "path,identity,camera\n" + "".join(f"1.jpg,{c},{c}\n" for c in cells)
    )
    for column in "identity", "camera":
        assert read_rows(path)[column].fillna("-").tolist() == ["Nan", "Na", *"-" * 9]
    assert read_samples(path, legacy_labels=True).table["identity"].isna().all()


def test_joined_path_keeps_a_directory_with_a_marker_name(tmp_path):
    (path := tmp_path / "t.csv").write_text("a,b,c\nsite,unknown,1.jpg\n")
    assert read_rows(path, path="a+b+c")["path"][0] == str(tmp_path / "site/unknown/1.jpg")


@pytest.mark.parametrize("time", INVALID_TIMES)
def test_invalid_time_argument_is_rejected(time):
    with pytest.raises(InputError, match="is not a time"):
        require_times(pd.Series([time], dtype="str"))


def test_time_bound_accepts_any_year_of_datetime():
    assert parse_time_bound("9999-12-31").year == 9999
    assert parse_time_bound("0001-01-01").year == 1
    with pytest.raises(InputError, match="is not a time"):
        parse_time_bound("0000-01-01")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "name", ["Martí", "À", "Conceição", "Þjóðólfur Þúðar", "Bo €€€", "Šárka’s €"]
)
def test_documented_encodings_are_decoded(tmp_path, encoding, name):
    (path := tmp_path / "t.csv").write_bytes(f'"path",identity\n1.jpg,{name}'.encode(encoding))
    samples = read_samples(path)
    assert samples.table["identity"].tolist() == [name]
    assert ("Windows-1252" in "".join(samples.warnings)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    "cell",
    ["Иван".encode("cp1251"), "田中太郎".encode("gbk"), "Zoë ".encode() + "é".encode("cp1252")],
)
def test_other_or_mixed_encoding_is_rejected(tmp_path, cell):
    (path := tmp_path / "t.csv").write_bytes(b"path,identity\n1.jpg," + cell)
    with pytest.raises(InputError, match=r"line 2.*Save the file as UTF-8"):
        read_samples(path)


def test_each_box_has_its_own_identity(tmp_path):
    rows = read_rows(
        write_table(tmp_path, "path,identity,x1,y1,x2,y2\n1.jpg,3,0,0,9,9\n1.jpg,122,9,9,20,20\n")
    )
    assert rows[["identity", "x1"]].to_numpy().tolist() == [["3", 0], ["122", 9]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "path,split\n1.jpg,train\n\n2.jpg,galery\n",
            r"row 4: split is 'galery'.*train, val, query, gallery",
        ),
        ("path,x1,y1,x2,y2\n1.jpg,,0,5,5\n", "row 2: x1 is ''"),
        ("path,x1,y1,x2,y2\n1.jpg,9,0,5,5\n", "row 2: x2.*must exceed x1"),
        ("path,x1,y1,x2,y2\n1.jpg,0.1,0.1,0.5,0.5\n", "row 2.*in pixels"),
        ('path,x1,y1,x2,y2\n1.jpg,0,0,"1,234",5\n', "row 2: x2 is '1,234'"),
        ("path,x1,y1,x2,y2\n1.jpg,0,1.200,9,1.600\n", "row 2: y2 is '1.600'"),
        ("path,time\n1.jpg,01/02/2024\n", "row 2.*day first or month first"),
        ("path,time\n1.jpg,14:05\n", "row 2: time is '14:05'"),
        *((f"path,time\n1.jpg,{time}\n", f"row 2: time is '{time}'") for time in INVALID_TIMES),
        ("path,identity\n,Ada\n", "row 2: path"),
        ("path,identity\n1.jpg,Smith, Ada\n", "row 2: 3 cells"),
        ('path,identity\n1.jpg,"Ada\n2.jpg,Bo\n', "row 2.*quote"),
        ("path,identity,Identity\n1.jpg,a,b\n", "2 columns named 'identity'"),
        ("file,name\n1.jpg,Ada\n", "no column 'path'.*file, name"),
        ("path,identity\n", "no rows"),
        ("", "no column 'path'"),
    ],
)
def test_invalid_table_error_names_file_and_row(tmp_path, text, message):
    with pytest.raises(InputError, match=f"photos.csv.*{message}"):
        read_samples(write_table(tmp_path, text))


def test_table_above_max_rows_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_ROWS", 10)
    with pytest.raises(InputError, match="limit of 10 rows"):
        read_samples(write_table(tmp_path, "path\n" + "1.jpg\n" * 100))


def test_written_tables_keep_formulas_as_text(tmp_path):
    rows = pd.DataFrame(
        {"path": ["1.jpg", "2.jpg"], "identity": ["=1+1", "@Zoë"], "x": ["-3.5", "+cmd"]}
    )
    for suffix in spreadsheets.WRITABLE_SUFFIXES:
        spreadsheets.write_sheet(rows, tmp_path / f"t{suffix}")
        assert (
            read_samples(tmp_path / f"t{suffix}").sheet.to_numpy().tolist()
            == rows.to_numpy().tolist()
        )
    assert (tmp_path / "t.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "1.jpg,'=1+1,-3.5",
        "2.jpg,'@Zoë,'+cmd",
    ]
    assert openpyxl.load_workbook(tmp_path / "t.xlsx").active["B2"].data_type == "s"
    with pytest.raises(InputError, match="never overwritten"):
        spreadsheets.write_sheet(rows, tmp_path / "t.csv")


NAMES = st.text("aZé07 ,;\"'=-.<\t中", min_size=1, max_size=8).map(str.strip)
NAMES = NAMES.filter(lambda name: name.lower() not in MISSING_VALUES)


@given(st.lists(NAMES, min_size=1, max_size=6), st.sampled_from(spreadsheets.WRITABLE_SUFFIXES))
def test_any_identity_round_trips(tmp_path_factory, names, suffix):
    path = tmp_path_factory.mktemp("t") / f"t{suffix}"
    spreadsheets.write_sheet(pd.DataFrame({"path": "1.jpg", "identity": names}), path)
    assert read_samples(path).table["identity"].tolist() == names


@given(
    st.lists(NAMES.filter(lambda name: name[0] != "'"), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
)
def test_any_identity_is_read_verbatim(tmp_path_factory, names, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(
        [("identity", "path"), *((n, "1.jpg") for n in names)]
    )
    (path := tmp_path_factory.mktemp("t") / "t.csv").write_bytes(text.getvalue().encode())
    assert read_samples(path).table["identity"].tolist() == names
