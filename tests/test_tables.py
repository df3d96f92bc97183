"""From a file to cells: every way of saving one table gives that table, or a clear refusal."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from knn_helpers.tables import read_table
load_table = read_table

TYPED = Path(__file__).parent / "typed"
NUMBERS = [[21.5, 1040], [22.25, 1110.5], [20.75, 995], [12.5, 310.25], [11.75, 295.5], [13, 330]]
SPECIES = ["gull"] * 3 + ["tern"] * 3
ROWS = [[*numbers, species] for numbers, species in zip(NUMBERS, SPECIES)]
NAMES = ["wing", "mass", "species"]


def lines(pattern="{0},{1},{2}"):
    return "".join(pattern.format(*row, n=n) + "\n" for n, row in enumerate(ROWS, 1))


HEADER, BODY = "wing,mass,species\n", lines()
CLEAN = HEADER + BODY
TABS, SEMICOLONS = CLEAN.replace(",", "\t"), CLEAN.replace(",", ";")


@pytest.fixture
def read(tmp_path):
    def read(content, label="species", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_table(path, label, **options)

    return read


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def assert_birds(data):
    assert data.features.to_numpy().tolist() == NUMBERS
    assert data.labels.tolist() == SPECIES


@pytest.mark.parametrize("name", sorted({p.name for p in TYPED.iterdir()} - {"typo_in_number.csv"}))
def test_typed_files(name):
    assert_birds(load_table(TYPED / name, "species"))


def test_a_typo_is_refused_with_its_line_column_and_value():
    with pytest.raises(ValueError, match='line 6.*"wing cm".*"1l.75"'):
        load_table(TYPED / "typo_in_number.csv", "species")


@pytest.mark.parametrize(
    "name, label, features, shape, total",
    [
        ("datingTestSet.txt", -1, None, (1000, 3), 33642813.0338),
        ("datingTestSet2.txt", -1, None, (1000, 3), 33642813.0338),
        ("datingTestSet2_crlf.txt", -1, None, (1000, 3), 33642813.0338),
        ("uci_iris.data", -1, None, (150, 4), 2078.2),
        ("phpml_iris.csv", "species", None, (150, 4), 2078.2),
        ("kaggle_Iris.csv", "species", None, (150, 4), 2078.2),
        ("penguins.csv", "species", None, (342, 5), 2213346),
        ("wdbc_kaggle_data.csv", "diagnosis", None, (569, 30), 1056474.4596),
        ("breast-cancer-wisconsin.data", -1, range(1, 10), (683, 9), 19353),
        ("seeds_dataset.txt", -1, None, (210, 7), 10137.3759),
        ("fruit_data_with_colors.txt", "fruit_name", None, (59, 4), 10542.11),
        ("watermelon_gbk.csv", "好瓜", None, (17, 2), 12.673),
    ],
)
def test_public_files(public, name, label, features, shape, total):
    data = load_table(public / name, label, features)
    assert data.features.shape == shape
    assert data.features.to_numpy().sum() == pytest.approx(total, abs=1e-4, rel=0)


SILENT = {
    "clean": CLEAN,
    "tabs": TABS,
    "semicolons": SEMICOLONS,
    "bars": CLEAN.replace(",", " | "),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "  wing   mass species\n" + lines("{0:6} {1:6} {2} "),
    "doubled tabs": "wing\tmass\tspecies\n" + lines("{0}\t\t{1}\t{2}"),
    "one doubled tab": TABS.replace("995\t", "995\t\t"),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "spaces around commas": CLEAN.replace(",", " , "),
    "decimal commas and tabs": TABS.replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": HEADER + lines('"{0}","{1}",{2}').replace(".", ","),
    "thousands points": SEMICOLONS.replace(".", ",").replace(";1", ";1."),
    "thousands spaces": SEMICOLONS.replace(".", ",").replace(";1", ";1\u202f"),
    "Swiss thousands": SEMICOLONS.replace(";1", ";1'"),
    "full-width digits": CLEAN.replace("995", "９９５"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "BOM": "\ufeff" + CLEAN,
    "UTF-16": CLEAN.encode("utf-16"),
    "empty lines": "\n \n" + CLEAN.replace("\n", "\n\n  \n"),
    "empty columns": ",wing,,mass,species,,\n" + lines(",{0},,{1},{2},,"),
    "commas after the rows": HEADER + lines("{0},{1},{2},"),
    "commas after one row": CLEAN.replace("995,gull", "995,gull,,"),
    "Chinese commas": CLEAN.replace(",", "，"),
    "NumPy": "# " + CLEAN.replace(",", " "),
    "workbook": workbook(birds=[NAMES, *ROWS], empty=[]),
    "workbook away from A1": workbook(birds=[[], *([None, *row] for row in [NAMES, *ROWS])]),
    "workbook of text": workbook(birds=[NAMES, *([str(cell) for cell in row] for row in ROWS)]),
}
NOTED = {
    "sep line": ("sep=;\n" + SEMICOLONS, "line 1"),
    "title with commas": ("Birds, spring, coast\n" + CLEAN, "line 1"),
    "title with the label": ("Species\n\n" + CLEAN, "line 1"),
    "export details": ("Rows,6\nYear,2024\nBy,Ann\n" + CLEAN, "lines 1, 2 and 3"),
    "group names": ("size,,kind\n" + CLEAN, "line 1"),
    "units row": (HEADER + "cm,g,\n" + BODY, "line 2"),
    "units in brackets": (HEADER + "(cm),(g),(name)\n" + BODY, "line 2"),
    "remark": (CLEAN + "\nMeasured in May\n", "line 9"),
    "remark with commas": (CLEAN + "By Ann, Bo, Cy, and Di, 2024\n", "line 8"),
    "header again": (CLEAN.replace("995,gull\n", "995,gull\n" + HEADER), "line 5"),
    "total with no label": (CLEAN + "101.75,4081.25,\n", "line 8"),
    "total in Polish": (CLEAN + "101.75,4081.25,Razem\n", "line 8"),
    "total and mean": (CLEAN + "101.75,4081.25,TOTAL:\n16.96,680.2,Average\n", "lines 8 and 9"),
    "subtotals": (
        CLEAN.replace("995,gull\n", "995,gull\n64.5,3145.5,gull Total\n")
        + "37.25,935.75,tern Total\n101.75,4081.25,Grand Total\n",
        "lines 5, 9 and 10",
    ),
    "total under ids": ("id," + HEADER + lines("{n},{0},{1},{2}") + "Total,101.75,4081.25,", "8"),
    "R write.csv": ('"",' + HEADER + lines('"{n}",{0},{1},"{2}"'), "row numbers"),
    "R write.table": ('"wing" "mass" "species"\n' + lines('"{n}" {0} {1} "{2}"'), "row numbers"),
    "R row names": ('"wing" "mass" "species"\n' + lines('"bird {n}" {0} {1} "{2}"'), "text"),
    "pandas index": (pd.DataFrame(ROWS, [9, 2, 40, 2, 0, 7], NAMES).to_csv(), "row numbers"),
    "units": (HEADER + lines("{0} cm,${1},{2}"), '"cm" was taken as a unit'),
    "line break in a cell": ("x," + HEADER + lines('"a\nb",{0},{1},{2}'), "text"),
    "side remark": (CLEAN.replace("\n", ",\n").replace("995,gull,", "995,gull,wet"), "text"),
    "side sum": (CLEAN.replace("\n", ",\n").replace("995,gull,", "995,gull,7"), "no name"),
    "several sheets": (
        workbook(about=[["Birds"], ["Year", 2024]], birds=[NAMES, *ROWS], few=[NAMES, ROWS[0]]),
        'Only "birds"',
    ),
}


@pytest.mark.parametrize("label", ["species", -1])
@pytest.mark.parametrize("case", SILENT)
def test_forms_that_need_no_note(read, case, label):
    data = read(SILENT[case], label)
    assert_birds(data)
    assert [*data.features.columns, data.labels.name] == NAMES
    assert data.notes == []


@pytest.mark.parametrize("label", ["species", -1])
@pytest.mark.parametrize("case", NOTED)
def test_forms_that_get_a_note(read, case, label):
    content, note = NOTED[case]
    data = read(content, "species" if case.startswith("side") else label)
    assert_birds(data)
    assert data.features.columns.tolist() == NAMES[:2]
    assert note in " ".join(data.notes)


@pytest.mark.parametrize("content", [BODY, "Birds of 2024\n" + BODY, lines("{0};{1};{2};")])
def test_no_header(read, content):
    data = read(content, -1)
    assert_birds(data)
    assert data.features.columns.tolist() == ["column 0", "column 1"]


@pytest.mark.parametrize("first, rows", [("30,2000,owl", 7), ("1,2,owl", 7), ("?,2000,gull", 6)])
def test_an_unusual_first_row_is_not_a_header(read, first, rows):
    data = read(f"{first}\n{BODY}", -1)
    assert (len(data), data.labels.name) == (rows, "column 2")


@pytest.mark.parametrize(
    "header, label",
    [("0,1,2", -1), ("0,1,kind", -1), ("2023,2024,kind", -1), ("450,500,kind", "kind")]
    + [("wing,2024,kind", -1), ("x1,x2,y", -1), ("cg0001,cg0002,y", -1)],
)
def test_names_that_look_like_numbers(read, header, label):
    data = read(f"{header}\n{BODY}", label)
    assert_birds(data)
    assert data.features.columns.tolist() == header.split(",")[:2]


def test_aligned_names_may_have_spaces(read):
    data = read("wing cm   mass g   species\n" + lines("{0:<10}{1:<9}{2}"))
    assert_birds(data)
    assert data.features.columns.tolist() == ["wing cm", "mass g"]


def test_two_tabs_are_a_gap_when_the_rows_are_even(read):
    assert read(TABS.replace("\t995\t", "\t\t")).features["mass"].sum() == 4081.25 - 995


def test_two_tabs_are_a_gap_when_rows_lack_their_last_tab(read):
    content = "y\tx\tz\tw\na\t1\t\t7\nb\t2\t3\na\t5\t4\nb\t6\t\t9\n"
    assert read(content, 0, features=["x", "z"]).features["z"].tolist() == [3, 4]


def test_numbers_and_spaces_in_labels_do_not_change_the_separator(read):
    data = read("x,y\n3.5,5 stars\n4,4 stars\n2,5 stars\n1,1 star\n", -1)
    assert data.labels.tolist() == ["5 stars", "4 stars", "5 stars", "1 star"]


def test_a_total_that_does_not_add_up_is_kept_with_a_note(read):
    data = read(CLEAN + "15,500,Total\n")
    assert len(data) == 7 and data.notes[0].startswith("Kept line 8")


def test_a_doubled_tab_far_down(read):
    data = read(TABS + lines("{0}\t{1}\t{2}") * 999 + "1\t\t2\tgull\n")
    assert data.features.iloc[-1].tolist() == [1, 2]


def test_columns_with_the_same_name_are_both_kept(read):
    assert read("x,x,species\n" + BODY).features.columns.tolist() == ["x", "x (2)"]


@pytest.mark.parametrize(
    "content, first",
    [
        ("x,y\n1.234,a\n2.345,b\n", 1.234),
        ("x\ty\n1.234\ta\n2.345\tb\n", 1.234),
        ("x;y\n1,234;a\n0,345;b\n", 1.234),
        ("x;z;y\n1.234;2,5;a\n995;3;b\n", 1234),
        ('x,z,y\n"1,234",2.5,a\n995,3,b\n', 1234),
        ('x,y\n"1,234",a\n"1,234,567",b\n', 1234),
        (workbook(s=[["x", "z", "y"], [1.234, "2,5", "a"], [995, "3,5", "b"]]), 1.234),
    ],
)
def test_other_numbers_settle_what_a_mark_means(read, content, first):
    assert read(content, "y").features["x"][0] == first


@pytest.mark.parametrize(
    "content, message",
    [
        ('x,species\n995,a\n"1,234",b\n', r'line 3, "1,234".*1234 or 1\.234'),
        ("x;species\n1.234;a\n2.345;b\n", r'line 2, "1.234".*1234 or 1\.234'),
        ("x\tspecies\n995\ta\n1.040\tb\n", r'line 3, "1.040"'),
        ("Birds\n\n" + CLEAN.replace("\n", "\n\n").replace("995", "99S5"), 'line 9.*"99S5"'),
        ("x," + HEADER + lines('"a\nb",{0},{1},{2}').replace("995", "9 9"), 'line 6.*"9 9"'),
        (workbook(s=[[], NAMES, [], *ROWS, [1, "#DIV/0!", "gull"]]), 'line 10.*"#DIV/0!"'),
        (CLEAN.replace("995", "995 kg"), 'line 4.*"995 kg"'),
        ("wing,species\nten,a\n1,b\n3,a\n5,b\n", 'line 2.*"ten"'),
        (CLEAN.replace("995", "inf"), 'line 4.*"inf"'),
        (CLEAN.replace("20.75", '"20,75"'), 'line 4.*"20,75"'),
        (CLEAN.replace("21.5,1040", "2l.5,1O40"), 'line 2.*"2l.5"'),
        ("wing,species\n1,a\n2,b\nthree,a\n4,b\n", 'line 4.*"three"'),
        (CLEAN.replace("21.5", "21,5"), "Line 2 has 4 values.*3 columns"),
        (CLEAN.replace("20.75", "20,75"), "Line 4 has 4 values.*3 columns"),
        (HEADER + lines("{0:.2f},{1:.0f},{2}").replace(".", ","), "Line 2 has 4 values"),
        (CLEAN.replace("995,gull", '995,"gull'), "Line 4 opens a quote"),
        ("x," + HEADER + lines('",{0},{1},{2}'), "Line 2 opens a quote"),
        ("wing cm mass g species\n" + lines("{0} {1} {2}"), "5 names.*3 values"),
        ("", "empty"),
        (" \n\n", "empty"),
        (workbook(s=[]), "empty"),
        (HEADER, "No rows with numbers"),
        ("colour,species\nred,a\nblue,b\n", "column of numbers"),
        ("1\n2\n3\n", "column of labels"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "picture"),
        (workbook(s=ROWS)[:500], "damaged"),
    ],
    ids=lambda value: repr(value[:20]) if isinstance(value, str) else "bytes",
)
def test_refusals(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize("typo", ["2l.5", "#DIV/0!", "inf", "twenty"])
def test_a_typo_in_the_first_row_does_not_make_it_a_header(read, typo):
    with pytest.raises(ValueError, match=f'line 1.*"{typo}"'):
        read(f"{typo},3,1\n20,4,1\n12,5,2\n11,6,2\n", -1)


@pytest.mark.parametrize(
    "encoding, names", [("gbk", "翅膀长度,体重,鸟的种类"), ("big5", "翅膀長度,體重,鳥的種類")]
)
def test_a_guessed_encoding_is_shown(read, encoding, names):
    content = f"{names}\n{BODY}".encode(encoding)
    assert read(content, -1, encoding=encoding).notes == []
    data = read(content, -1)
    assert data.labels.name == names.split(",")[-1]
    assert data.labels.name in data.notes[0] and "encoding=" in data.notes[0]
    with pytest.raises(ValueError, match="no column 'kind'.*encoding="):
        read(content, "kind")


@pytest.mark.parametrize("encoding", ["utf-8", "no such thing"])
def test_a_wrong_encoding_is_refused(read, encoding):
    with pytest.raises(ValueError, match=encoding):
        read(CLEAN.replace("gull", "möwe").encode("cp1252"), encoding=encoding)


def test_an_accent_far_down_is_read(read):
    assert read(CLEAN + BODY * 3000 + "1,2,möwe\n").labels.iloc[-1] == "möwe"


@pytest.mark.parametrize("error", [ValueError, FileNotFoundError])
def test_a_missing_file(tmp_path, monkeypatch, error):
    monkeypatch.chdir(tmp_path)
    Path("birds.csv.txt").write_text(CLEAN)
    with pytest.raises(error, match='Did you mean "birds.csv.txt"') as raised:
        load_table("birds.csv", "species")
    assert str(Path.cwd() / "birds.csv") in str(raised.value)


@pytest.mark.parametrize(
    "path, message",
    [("https://example.invalid/a.csv", "Download"), (TYPED, "folder"), (None, "name of a file")]
    + [("C:\tables\new.csv", "Windows path")],
)
def test_what_is_not_a_file(path, message):
    with pytest.raises(ValueError, match=message):
        load_table(path, "species")


def test_the_home_folder(tmp_path, monkeypatch):
    for variable in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "birds.csv").write_text(CLEAN)
    assert_birds(load_table("~/birds.csv", "species"))
    assert (tmp_path / "birds.csv").read_text() == CLEAN


def test_the_size_limit(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        load_table(tmp_path / "big.csv", -1)


def test_the_size_limit_counts_a_workbook_unpacked(read, monkeypatch):
    monkeypatch.setattr("knn_helpers.tables.source.LIMIT_MB", 1)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2_000_000)
    with pytest.raises(ValueError, match="Unpacked, the workbook is 2.0 MB"):
        read(content.getvalue())


def test_only_read_table_prints(capsys):
    quiet = load_table(TYPED / "total_row.csv", "species")
    assert capsys.readouterr() == ("", "")
    assert read_table(TYPED / "total_row.csv", "species").notes == quiet.notes
    assert capsys.readouterr() == (quiet.notes[0] + "\n", "")


def test_importing_loads_no_file_libraries():
    code = "import sys, knn_helpers.tables; assert not {'chardet', 'openpyxl'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=TYPED.parent.parent)


@pytest.mark.parametrize("line", range(9, 16))
@pytest.mark.parametrize("bad_row", ["1.5,2.5,gull,7", "1.5,2.x5,gull"])
def test_a_fault_is_found_in_any_piece_of_a_long_file(tmp_path, monkeypatch, line, bad_row):
    monkeypatch.setattr("knn_helpers.tables.cells.PIECE", 50)
    lines = ["wing,mass,kind", *["1.5,2.5,gull", "3.5,4.5,tern"] * 20]
    lines[line - 1] = bad_row
    (tmp_path / "long.csv").write_text("\n".join(lines))
    with pytest.raises(ValueError, match=f"(?i)line {line}"):
        load_table(tmp_path / "long.csv", "kind")


@pytest.mark.parametrize("piece", [1, 20, 45, 10**6])
def test_pieces_do_not_change_the_result(tmp_path, monkeypatch, piece):
    monkeypatch.setattr("knn_helpers.tables.cells.PIECE", piece)
    rows = ["1,gull,"] * 5 + ["", '2.5,tern,"two\nlines"', "?,tern,x"] + ["4,duck,y"] * 5
    (tmp_path / "long.csv").write_text("\n".join(["wing,kind,remark", *rows]))
    data = load_table(tmp_path / "long.csv", "kind")
    assert data.features["wing"].tolist() == [1] * 5 + [2.5] + [4] * 5
    assert data.labels.tolist() == ["gull"] * 5 + ["tern"] + ["duck"] * 5
    assert "line 10" in data.notes[-1]
