import pytest

from knn_helpers.report import main

from .handing_in import Report, as_bytes


@pytest.fixture
def report(tmp_path, capsys):
    def make(handed_in):
        source = tmp_path / ("class.zip" if isinstance(handed_in, bytes) else "class")
        for name, content in (
            {"": handed_in} if isinstance(handed_in, bytes) else handed_in
        ).items():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_bytes(as_bytes(content))

        def everything_else():
            paths = [path for path in tmp_path.rglob("*") if path.parent.name != "out"]
            return {path: path.read_bytes() for path in paths if path.is_file()}

        before = everything_else()
        main([str(source), "--out", str(tmp_path / "out")])
        assert everything_else() == before
        return Report(tmp_path / "out", capsys.readouterr().out)

    return make
