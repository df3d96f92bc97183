"""From a file to cells: every way of saving one table gives that table, or a clear refusal."""

import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from knn_helpers import load_dating
from knn_helpers.findings.queries import decode
from knn_helpers.findings.reading import read_columns, read_table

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
        return read_table(path, label, **options)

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


def open_document(rows):
    def cell(value):
        if str(value).startswith("="):
            return f'<table:table-cell table:formula="of:{value}"/>'
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    xml = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="birds">{xml}</table:table>')
    return content.getvalue()


def rewritten(book, old, new):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as source, zipfile.ZipFile(content, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, re.sub(old, new, source.read(name)))
    return content.getvalue()


def assert_birds(data):
    assert data.features.to_numpy().tolist() == NUMBERS
    assert data.labels.tolist() == SPECIES


@pytest.mark.parametrize("name", sorted({p.name for p in TYPED.iterdir()} - {"typo_in_number.csv"}))
def test_typed_files(name):
    assert_birds(read_table(TYPED / name, "species"))


def test_a_typo_is_refused_with_its_line_column_and_value():
    with pytest.raises(ValueError, match='line 6.*"wing cm".*"1l.75"'):
        read_table(TYPED / "typo_in_number.csv", "species")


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
    "header again": CLEAN.replace("995,gull\n", "995,gull\n" + HEADER),
    "OpenDocument": open_document([NAMES, *ROWS]),
    "workbook": workbook(birds=[NAMES, *ROWS], empty=[]),
    "workbook away from A1": workbook(birds=[[], *([None, *row] for row in [NAMES, *ROWS])]),
    "workbook of text": workbook(birds=[NAMES, *([str(cell) for cell in row] for row in ROWS)]),
}
NOTED = {
    "sep line": ("sep=;\n" + SEMICOLONS, "line 1"),
    "thousands points": (SEMICOLONS.replace(".", ",").replace(";1", ";1."), "read as 1040"),
    "title with commas": ("Birds, spring, coast\n" + CLEAN, "line 1"),
    "title with the label": ("Species\n\n" + CLEAN, "line 1"),
    "export details": ("Rows,6\nYear,2024,\nSpecies,all\n" + CLEAN, "lines 1, 2 and 3"),
    "group names": ("size,,kind\n" + CLEAN, "line 1"),
    "units row": (HEADER + "cm,g,\n" + BODY, "line 2"),
    "units in brackets": (HEADER + "(cm),(g),(name)\n" + BODY, "line 2"),
    "remark": (CLEAN + "\nMeasured in May\n", "line 9"),
    "remark with commas": (CLEAN + "By Ann, Bo, and Cy\n", "line 8"),
    "total with no label": (CLEAN + "101.75,4081.25,\n", "line 8"),
    "total in Polish": (CLEAN + "101.75,4081.25,Razem\n", "line 8"),
    "total and mean": (CLEAN + "101.75,4081.25,TOTAL:\n16.96,680.2,Average\n", "lines 8 and 9"),
    "total under ids": ("id," + HEADER + lines("{n},{0},{1},{2}") + "Total,101.75,4081.25,", "8"),
    "R write.csv": ('"",' + HEADER + lines('"{n}",{0},{1},"{2}"'), "row numbers"),
    "ids and a comma after each row": ("id," + HEADER + lines("{n},{0},{1},{2},"), "row numbers"),
    "R write.table": ('"wing" "mass" "species"\n' + lines('"{n}" {0} {1} "{2}"'), "row numbers"),
    "pandas index": (pd.DataFrame(ROWS, [9, 2, 40, 2, 0, 7], NAMES).to_csv(), "row numbers"),
    "units": (HEADER + lines("{0} cm,${1},{2}"), '"cm" was taken as a unit'),
    "line break in a cell": ("x," + HEADER + lines('"a\nb{n}",{0},{1},{2}'), "free text"),
    "side sum": (
        CLEAN.replace("\n", ",\n").replace("995,gull,", "995,gull,7"),
        "half of it is missing",
    ),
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
    [("0,1,2", -1), ("0,1,kind", -1), ("2023,2024,kind", "kind"), ("450,500,kind", "kind")]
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


def test_two_tabs_are_a_missing_value_when_the_rows_are_even(read):
    assert read(TABS.replace("\t995\t", "\t\t")).features["mass"].sum() == 4081.25 - 995


def test_two_tabs_are_a_missing_value_when_rows_lack_their_last_tab(read):
    content = "y\tx\tz\tw\na\t1\t\t7\nb\t2\t3\na\t5\t4\nb\t6\t\t9\n"
    assert read(content, 0, features=["x", "z"]).features["z"].tolist() == [3, 4]


@pytest.mark.parametrize("header", ["", "x,y\n", "my size,y\n"])
@pytest.mark.parametrize("sizes", [[3.5, 4, 2, 1], [3, 4, 2, 1]])
def test_numbers_and_spaces_in_labels_do_not_change_the_separator(read, header, sizes):
    stars = ["5 stars", "4 stars", "5 stars", "4 stars"]
    data = read(header + "".join(f"{size},{star}\n" for size, star in zip(sizes, stars)), -1)
    assert (data.features.iloc[:, 0].tolist(), data.labels.tolist()) == (sizes, stars)


def test_a_doubt_between_spaces_and_commas_is_named(read):
    data = read(BODY.replace(",", " ").replace(".", ","), -1)
    assert_birds(data)
    assert '"21,5", "1040" and "gull"' in data.notes[1]


def test_a_short_row_is_named(tmp_path):
    (tmp_path / "t.csv").write_text("kind,wing,mass\na,21,990\na,1040\nb,12,300\nb,13,310\n")
    reading = read_columns(tmp_path / "t.csv", "kind")
    assert len(reading.labels) == 4 and "fewer values than names on line 3" in str(
        reading.sheet.notes[0]
    )


@pytest.mark.parametrize("ending", ["22.25,1110.5,Max\n", "16.96,680.2,Average\n" * 2])
def test_a_row_that_only_looks_like_a_summary_is_kept(read, ending):
    assert len(read(CLEAN + ending)) == 6 + ending.count("\n")


def test_a_subtotal_is_kept_with_a_note(read):
    data = read(CLEAN.replace("995,gull\n", "995,gull\n64.5,3145.5,gull Total\n"))
    assert len(data) == 7 and data.notes[0].startswith("Kept line 5")


WITH_FORMULAS = [[*NAMES, "ratio"], *([*row, "=A2/B2"] for row in ROWS)]
UNSAVED = rb"<v ?/>|<v></v>"


@pytest.mark.parametrize(
    "content",
    [workbook(s=WITH_FORMULAS), open_document(WITH_FORMULAS)]
    + [rewritten(workbook(s=WITH_FORMULAS), UNSAVED, b"<v>0</v>")],
    ids=["xlsx", "ods", "zeros"],
)
def test_a_formula_with_no_saved_value_gets_advice(read, content):
    assert "save it again" in read(content).notes[0]
    with pytest.raises(ValueError, match="no saved value.*save it again"):
        read(content, "ratio")


def test_a_formula_gives_its_saved_value(read):
    data = read(rewritten(workbook(s=WITH_FORMULAS), UNSAVED, b"<v>2.5</v>"))
    assert (data.features["ratio"].tolist(), data.notes) == ([2.5] * 6, [])


def test_arff_has_declared_words_accents_and_missing_values(tmp_path):
    top = "@relation r\n@attribute a numeric\n@attribute 'é b' {1,2,3}\n@attribute k {ü,x}\n@data\n"
    (tmp_path / "t.arff").write_text(
        top + "1,1,ü\n?,2,x\n3,3,x\n" + "4,2,ü\n5,1,x\n7,?,ü\n" * 2, "utf-8"
    )
    reading = read_columns(tmp_path / "t.arff", "k")
    assert reading.features.columns.tolist() == ["a", "é b = 1", "é b = 2", "é b = 3"]
    assert decode(reading, 1) == {"a": None, "é b": "2"}
    assert reading.labels.tolist()[:2] == ["ü", "x"]
    (tmp_path / "t.arff").write_text(top + "1,1,unheard of\n", "utf-8")
    with pytest.raises(ValueError, match="unheard of.*save it as CSV"):
        read_columns(tmp_path / "t.arff", "k")


def test_a_total_that_does_not_add_up_is_kept_with_a_note(read):
    data = read(CLEAN + "15,500,Total\n")
    assert len(data) == 7 and data.notes[0].startswith("Kept line 8")


def test_a_doubled_tab_far_down(read):
    data = read(TABS + lines("{0}\t{1}\t{2}") * 999 + "1\t\t2\tgull\n")
    assert data.features.iloc[-1].tolist() == [1, 2]


def test_columns_with_the_same_name_are_both_kept(read):
    data = read("x,x,species\n" + BODY)
    assert data.features.columns.tolist() == ["x", "x (2)"] and "same name" in data.notes[0]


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
        ('x,species\n995,a\n"1,234",b\n', r'line 3.*"1,234".*1234 or 1\.234'),
        ("x;species\n1.234;a\n2.345;b\n", r'line 2.*"1.234".*1234 or 1\.234'),
        ("x\tspecies\n995\ta\n1.040\tb\n", r'line 3.*"1.040"'),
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
        ("wing cm mass g species\n" + lines("{0} {1} {2}"), "fewer values than names"),
        ("", "empty"),
        (" \n\n", "empty"),
        (workbook(s=[]), "empty"),
        (HEADER, "no rows below"),
        (CLEAN + "\nheight,age,kind\n1,2,a\n3,4,a\n", 'line 9.*"height"'),
        ("x,species\n" + "100,a\n200,b\n" * 40 + "1.040,b\n", 'line 82.*"1.040"'),
        (CLEAN.replace("995", "9" * 400), 'line 4.*"mass"'),
        ("1\n2\n3\n", "only one column"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "picture"),
        (workbook(s=ROWS)[:500], "workbook cannot be read"),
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
        read_table("birds.csv", "species")
    assert str(Path.cwd() / "birds.csv") in str(raised.value)


@pytest.mark.parametrize(
    "path, message",
    [("https://example.invalid/a.csv", "Download"), (TYPED, "folder"), (None, "name of a file")]
    + [("C:\tables\new.csv", "Windows path")],
)
def test_what_is_not_a_file(path, message):
    with pytest.raises(ValueError, match=message):
        read_table(path, "species")


def test_the_home_folder(tmp_path, monkeypatch):
    for variable in ["HOME", "USERPROFILE"]:
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "birds.csv").write_text(CLEAN)
    assert_birds(read_table("~/birds.csv", "species"))
    assert (tmp_path / "birds.csv").read_text() == CLEAN


def test_the_size_limit(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        read_table(tmp_path / "big.csv", -1)


def test_the_size_limit_counts_a_workbook_unpacked(read, monkeypatch):
    monkeypatch.setattr("knn_helpers.tables.source.LIMIT_MB", 1)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2_000_000)
    with pytest.raises(ValueError, match="holds 2.0 MB"):
        read(content.getvalue())


def test_only_read_table_prints(capsys):
    read_columns(TYPED / "total_row.csv", "species")
    assert capsys.readouterr() == ("", "")
    [note] = read_table(TYPED / "total_row.csv", "species").notes
    assert capsys.readouterr() == (note + "\n", "")


def test_importing_loads_no_file_libraries():
    code = "import sys, knn_helpers; assert not {'chardet', 'python_calamine'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=TYPED.parent.parent)


def test_lines_are_counted_past_empty_ones_and_cells_of_two_lines(read):
    rows = ["1,gull,"] * 5 + ["", '2.5,tern,"two\r\nlines"', "?,tern,x"] + ["4,duck,y"] * 5
    data = read("\r\n".join(["wing,kind,remark", *rows]), "kind", features="wing")
    assert data.features["wing"].tolist() == [1] * 5 + [2.5] + [4] * 5
    assert data.labels.tolist() == ["gull"] * 5 + ["tern"] + ["duck"] * 5
    assert "line 10" in data.notes[-1]


def test_long_work_shows_progress(read, monkeypatch, capsys):
    monkeypatch.setattr("knn_helpers.support.display.PATIENCE_SECONDS", 0)
    read(CLEAN)
    assert "Reading: done" in capsys.readouterr().out


@pytest.mark.slow
def test_a_word_far_down_a_column_that_pandas_reads_in_parts(read):
    content = "x;z;y\n" + "1,234;0,5;a\n2,345;1,5;b\n2,345;1,5;a\n1,1;2;b\n" * 100_000
    assert read(content + "unknown;0,5;a\n", "y").features["x"].max() == 2.345
    with pytest.raises(ValueError, match='line 400002.*"2,x"'):
        read(content + "2,x;0,5;a\n", "y")


@pytest.mark.parametrize(
    "header, row",
    [
        ("", "{miles}\t{gaming}\t{ice}\t{rating}"),
        ("ice_cream,miles,gaming,rating\n", "{ice},{miles},{gaming},{rating}"),
        ("Video games,Ice cream,Flyer miles,y\n", "{gaming},{ice},{miles},{rating}"),
    ],
)
def test_a_dating_file_is_read_by_its_header(tmp_path, header, row):
    people = [(40920, 8.3, 0.9, 3), (14488, 7.1, 1.6, 2), (26052, 1.4, 0.8, 3), (750, 13.1, 0.4, 2)]
    rows = [row.format(miles=m, gaming=g, ice=i, rating=r) for m, g, i, r in people]
    (tmp_path / "dates.txt").write_text(header + "\n".join(rows))
    data = load_dating(tmp_path / "dates.txt")
    assert data.features.iloc[0].to_dict() == {"miles": 40920, "gaming": 8.3, "ice_cream": 0.9}
    assert data.features.columns.tolist() == ["miles", "gaming", "ice_cream"]
    assert data.notes == []


def test_a_dating_header_that_tells_nothing_is_refused(tmp_path):
    (tmp_path / "dates.txt").write_text("a,b,c,d\n1,2,3,1\n4,5,6,2\n7,8,8,1\n")
    with pytest.raises(ValueError, match='"a", "b" and "c".*"miles"'):
        load_dating(tmp_path / "dates.txt")


@pytest.mark.parametrize("top", ["", "Birds\n\n"])
def test_an_even_file_and_an_uneven_one_are_read_alike(read, top):
    content = top + CLEAN + BODY * 20 + ",,\n3,?,gull\n"
    even, uneven = read(content), read(content.replace("tern\n", "tern,\n", 1))
    assert even.features.equals(uneven.features) and even.notes == uneven.notes
    assert f"line {content.count(chr(10))})" in even.notes[-1]


def test_a_short_row_and_a_long_one_do_not_cancel_out(read):
    with pytest.raises(ValueError, match="Line 129 has 4 values"):
        read(CLEAN + BODY * 20 + "1,gull\n1,2,3,tern\n")
