"""One report on a class that used several editions, with a made-up catalogue."""

import re

import pytest

from knn_helpers.report import main
from knn_helpers.support.language import Message, current_language
from knn_helpers.support.saved_language import as_saved
from tests.report.handing_in import as_bytes, retyped, verdict_of, work

ADVICE = "It reads `{name}` from outside."


def learner(name_line, variable):
    notebook = retyped(work(), "vote", f"return {variable}")
    notebook["cells"][0].update(cell_type="code", source=name_line, outputs=[])
    advice = Message(ADVICE, name=variable)
    verdict_of(notebook, "vote").update(
        mistakes=[{"id": "outside", "advice": advice}],
        advice_parts={"outside": as_saved(advice)},
        evidence_parts=as_saved(Message("you gave: {value}", value=variable)),
    )
    return notebook


@pytest.fixture
def run(tmp_path):
    def run(notebooks, *options):
        (tmp_path / "class").mkdir(exist_ok=True)
        for number, notebook in enumerate(notebooks):
            (tmp_path / f"class/{number}.ipynb").write_bytes(as_bytes(notebook))
        main([str(tmp_path / "class"), "--out", str(tmp_path / "out"), *options])
        page = (tmp_path / "out/report.html").read_text("utf-8")
        return *page.split('<details id="names">'), (tmp_path / "out/scores.csv").read_bytes()

    return run


def test_mistakes_are_grouped_in_the_teachers_language(run, translate):
    translate({ADVICE: "它读了“{name}”。", "you gave: {value}": "你给出：{value}"})
    older = work("Cy")
    verdict_of(older, "vote")["mistakes"] = [{"id": "outside", "advice": "Older words."}]
    everybody = [older, learner("# Name: Ann", "x"), learner("# 姓名：张三", "x")]
    english, _, scores = run(everybody)
    assert "<b>3 ×</b> It reads <code>x</code> from outside." in english
    chinese, names, chinese_scores = run(everybody, "--language", "zh_cn")
    assert "<b>3 ×</b> 它读了“x”。" in chinese and "你给出：x" in chinese
    assert 'lang="zh-CN"' in chinese and "张三" in names
    assert chinese_scores == scores and current_language() == "en"
    assert run(everybody)[0] == chinese  # the folder remembers
    assert run(everybody, "--language=en")[0] == english


@pytest.mark.parametrize("name, variable", [("张三", "张三的票"), ("Ann Lee", "anns_votes")])
def test_no_name_is_projected_whatever_stands_around_it(run, translate, name, variable):
    translate({ADVICE: "它读了{name}这个变量。", "you gave: {value}": "你给出{value}"})
    projected, names, _ = run([learner(f"# 姓名：{name}", variable)], "--language=zh-CN")
    assert "它读了…这个变量。" in projected and variable not in projected and name in names


def test_the_page_has_no_english_of_its_own(run, made_up_words, capsys):
    answered = work("张三")
    for cell in answered["cells"]:
        for output in cell.get("outputs", []):
            output.get("metadata", {}).get("knn_verdict", {}).update(mistakes=[], evidence="")
    page = "".join(run([answered], "--language=zh-CN")[:2])
    text = re.sub(r"(?s)<(style|pre|code)>.*?</\1>|<[^<>]*>|&\w+;", " ", page)
    exercises = set(re.findall(r"exercise:(\w+)", str(answered)))
    assert set(re.findall(r"[A-Za-z_]{3,}", text)) - exercises == {"ipynb"}
    assert "Wrote" not in capsys.readouterr().out


def test_an_unknown_language_is_refused(run, tmp_path):
    with pytest.raises(SystemExit, match="no language called 'fr'. Choose from en, zh-CN, zh-TW"):
        run([work()], "--language", "fr")
    assert not (tmp_path / "out").exists()
