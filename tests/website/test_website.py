"""The whole site, built once: its files, in three browsers, at two sizes, and printed."""

import json
import re
import shutil
import subprocess
import textwrap
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urldefrag

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

import knn_helpers as knn
from knn_helpers import website as handouts
from knn_helpers.exercises import EXERCISES, LESSONS, Question, WriteFunction
from knn_helpers.exercises.cell_runs import run_cell
from knn_helpers.launcher.carrying import carry_over
from knn_helpers.launcher.saved_lessons import SavedLesson
from knn_helpers.lesson_files.blank import as_bytes, learner_copy
from knn_helpers.lesson_files.course import lesson_paths, notebook_paths
from knn_helpers.lesson_files.origins import origin_of
from knn_helpers.lesson_files.verdicts import verdicts_in
from knn_helpers.report import read_class
from knn_helpers.website.markup import render
from knn_helpers.website.site import GUIDES
from tests import browsers
from tests.awkward import AWKWARD_NAME
from tests.exercises.mutants import mutants
from tests.exercises.styles import STYLES
from tools.accessibility import violations
from tools.lab import CHROMIUM

pytestmark = pytest.mark.slow
PAGES = ["index", *(path.stem for path in notebook_paths()), *GUIDES]
DESKTOP, PHONE = (1300, 850), (360, 740)
SENTENCE = ".knn-sentence p"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / AWKWARD_NAME
    handouts.main([str(folder), "--english-only", "--source", "https://example.org/course"])
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {
        path.name: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in site.glob("*.html")
    }


@pytest.fixture(scope="module")
def host(site):
    """The site's address on a plain static server, below its root as on GitHub Pages."""
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{quote(site.name)}"
        server.shutdown()


class Logging(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append(self.path)


@pytest.fixture(scope="module")
def school(site, tmp_path_factory):
    """A host with two teachers' sites, which notes all that it is asked for."""
    root = tmp_path_factory.mktemp("school")
    shutil.copytree(site, root / "ada")
    shutil.copytree(site, root / "ada" / "ben")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Logging, directory=root)) as server:
        server.asked, server.root = [], root
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_every_page_is_small_and_has_its_own_title(site, pages):
    assert sorted(pages) == sorted(f"{name}.html" for name in PAGES)
    for name, page in pages.items():
        assert (site / name).stat().st_size <= 5_000_000
        assert page.title.text.startswith(page.h1.text)


def test_every_link_leads_somewhere_and_nothing_is_loaded(site, pages):
    for name, page in pages.items():
        assert page.select("[src]:not([src^='data:']), link:not([href^='data:'])") == []
        assert not re.search(r"@import|url\((?!data:)", page.style.text)
        for link in page.select("a[href]:not([href^='https://'])"):
            target, place = urldefrag(link["href"])
            assert (site / (target or name)).is_file()
            assert not place or pages[target or name].find(id=place)
        listed = [link.text for link in page.select(".when-wide a")]
        assert listed == [each.text for each in page.select("h2:not(.the-end *, #my-work)")]


def test_each_notebook_is_offered_as_a_learner_would_get_it(site, pages):
    for path in notebook_paths():
        link = pages[f"{path.stem}.html"].select_one("a[download]")
        assert (site / link["href"]).read_bytes() == as_bytes(learner_copy(path))


def test_no_advice_about_kernels_is_left(pages):
    advice = r"Shift \+ Enter|Run All|[Dd]ouble-click|goes wrong|Replace the|Run (this|its) cell"
    advice += "|arrow keys|# Name:"
    for name in PAGES[: -len(GUIDES)]:
        words = pages[f"{name}.html"].main.select(".text, .cell")
        assert re.findall(rf"{advice}|show_progress\(", " ".join(e.text for e in words)) == []


def test_a_break_that_is_promised_is_marked(pages):
    promising = [page for page in pages.values() if "with a break" in page.main.text]
    assert promising and all("A good place to stop" in page.main.text for page in promising)


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("chromium is not installed")
    with browsers.chromium() as each:
        yield each


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not browsers.FIREFOX:
        pytest.skip("firefox is not installed")
    with browsers.firefox(tmp_path_factory.mktemp("browser")) as each:
        yield each


@pytest.fixture(scope="class")
def webkit(tmp_path_factory):
    if not browsers.WEBKIT:
        pytest.skip("webkit2gtk-driver or xvfb is not installed")
    with browsers.webkit(tmp_path_factory.mktemp("browser")) as each:
        yield each


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


class TestOnScreen:
    @pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop from disk", "phone from a host"])
    def visit(self, request, browser, site, host):
        def visit(name):
            home = site.as_uri() if request.param == DESKTOP else host
            browser.open(f"{home}/{name}.html", *request.param)
            assert browser.run("innerWidth") == request.param[0]

        return visit

    def test_no_page_is_wider_than_the_window(self, browser, visit):
        for name in PAGES:
            visit(name)
            browser.run("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert (
                browser.run("(e => e.scrollWidth - e.clientWidth)(document.documentElement)") == 0
            )

    def test_the_border_can_be_found_and_handed_in(self, browser, visit):
        visit("01_movies")
        assert "1 for Romance" in browser.text(SENTENCE).split("With")[1]
        browser.press_right("[aria-label=fights]")
        browser.click("[aria-label='Raise fights']")
        browser.settle()
        assert "fights: 51" in browser.text(".slider")
        assert browser.text(SENTENCE).startswith("With k = 1, the vote is 1 for Action.")
        for answer, reply in ("50", "Go higher"), ("60", "Go lower"), ("51", "✓ Right."):
            browser.choose("#exercise-border select", answer)
            assert browser.text("#exercise-border .reply") == ""
            browser.click("#exercise-border button")
            assert reply in browser.text("#exercise-border .reply")

    def test_the_star_follows_a_drag_and_k_its_slider(self, browser, visit):
        visit("01_movies")
        left, top, width, height = browser.centre(".knn-target")
        browser.drag((left + width / 2, top + height / 2), (left + width - 3, top + 3))
        browser.settle()
        assert "fights: 110" in browser.text(".slider")
        assert "kisses: 110" in browser.text(".slider")
        movies = knn.load_movies()
        order = np.argsort([np.hypot(110 - x, 110 - y) for x, y in movies.features.to_numpy()])
        for k in range(2, 7):
            browser.press_right("[name=k]")
            votes = list(movies.labels[order[:k]]).count("Action")
            status = browser.text(".explorer [role=status]")
            assert status.startswith(f"With k = {k},") and f"{votes} for Action" in status
            assert browser.text(SENTENCE).startswith(status.strip())

    def test_each_map_scores_what_scikit_learn_does(self, browser, visit):
        visit("02_dating")
        dating = knn.load_dating()
        browser.choose("[name=scale]", "min-max")
        for pair in ["miles", "gaming"], ["miles", "ice_cream"], ["ice_cream", "gaming"]:
            browser.choose("[name=x]", pair[0])
            browser.choose("[name=y]", pair[1])
            browser.settle()
            while "k: 1\n" not in browser.text(".slider").replace(" −", "\n"):
                browser.click("[aria-label='Lower k']")
            table = dating.features[pair].to_numpy()
            table = MinMaxScaler().fit(table[:800]).transform(table)
            model = KNeighborsClassifier(1).fit(table[:800], dating.labels[:800])
            right = sum(model.predict(table[800:]) == dating.labels[800:])
            assert f"{pair[0]} and {pair[1]}, {right} of the 200" in browser.text(SENTENCE)
            backdrop = "getComputedStyle(document.querySelector('.knn-panel')).backgroundImage"
            assert browser.run(f"{backdrop}.startsWith('url(')")

    def test_votes_can_be_weighted(self, browser, visit):
        visit("03_iris")
        browser.click("[name=weighted]")
        browser.settle()
        assert "With k = 1 and weighted votes" in browser.text(SENTENCE)

    def test_questions_reply_and_help_unfolds(self, browser, visit):
        visit("01_movies")
        question = next(each for each in LESSONS[1] if isinstance(each, Question))
        for letter, (_, fault) in question.by_letter.items():
            browser.click(f"#exercise-{question.name} [value={letter}]")
            browser.click(f"#exercise-{question.name} button")
            assert (fault or question.why).replace("`", "") in browser.text(".reply")
        task = next(each for each in LESSONS[1] if isinstance(each, WriteFunction))
        assert task.answer_code() not in browser.text("pre")
        browser.click(f"#exercise-{task.name} details:last-of-type summary")
        assert task.answer_code() in browser.text("pre")


class TestOnAPhone:
    @pytest.fixture(scope="class")
    @classmethod
    def phone(cls, chromium, site):
        with chromium.with_touch() as phone:
            phone.open((site / "01_movies.html").as_uri(), *PHONE)
            yield phone

    @pytest.mark.parametrize("part", [".knn-target", ".slider input"])
    def test_a_finger_scrolls_across_an_explorer_and_moves_nothing(self, phone, part):
        left, top, width, height = phone.centre(part)
        before, scrolled = phone.text(".controls, .scene"), phone.run("scrollY")
        x, y = left + 0.85 * width, top + 0.8 * height
        phone.swipe((x, y), (x - 10, y - 150))
        assert phone.run("scrollY") > scrolled + 100 and phone.text(".controls, .scene") == before

    def test_a_finger_drags_the_star_and_a_tap_moves_it(self, phone):
        left, top, width, height = phone.centre(".knn-grip")
        x, y, scrolled = left + width / 2, top + height / 2, phone.run("scrollY")
        phone.swipe((x, y), (x, y - 160))
        assert "kisses: 110" in phone.text(".slider") and phone.run("scrollY") == scrolled
        phone.page.touchscreen.tap(x, y + 120)
        phone.wait_for("document.querySelector('[name=feature_1]').value == 0")

    def test_a_finger_drags_a_slider(self, phone):
        left, top, width, height = phone.centre("[name=k]")
        phone.swipe((left + 8, top + height / 2), (left + width, top + height / 2))
        assert phone.text(SENTENCE).startswith("With k = 6,")

    def test_the_contents_can_be_reached_from_the_middle_of_a_lesson(self, phone):
        phone.centre("#exercise-vote")
        top = "document.querySelector(value).getBoundingClientRect().top"
        assert phone.run(top, ".contents summary") == 0
        phone.tap(".contents summary")
        phone.tap(".when-narrow a")
        assert 40 < phone.run(top, "h2") < 60 and phone.text(".when-narrow a") == ""

    def test_from_disk_the_page_says_why_no_code_runs(self, phone):
        assert "opened from a file" in phone.text("#exercise-vote p")
        assert phone.run("document.querySelector('#exercise-vote form').hidden")

    def test_lesson_1_shows_every_column_of_its_tables(self, phone):
        tables = "[...document.querySelectorAll('.output .wide')]"
        assert set(phone.run(f"{tables}.map(each => each.scrollWidth - each.clientWidth)")) == {0}


class TestInChromium:
    @pytest.mark.parametrize("name", PAGES)
    @pytest.mark.parametrize(("size", "theme"), [(DESKTOP, "light"), (PHONE, "dark")])
    def test_axe_finds_nothing_serious(self, chromium, site, name, size, theme):
        chromium.page.emulate_media(color_scheme=theme)
        chromium.open((site / f"{name}.html").as_uri(), *size)
        chromium.run("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert violations(chromium.page) == []

    @pytest.mark.parametrize("name", PAGES[: -len(GUIDES)])
    def test_every_control_changes_what_is_shown(self, chromium, site, name):
        chromium.open((site / f"{name}.html").as_uri(), *DESKTOP)
        for explorer in chromium.page.locator(".explorer").all():
            for control in explorer.locator("[name]").all():
                state = "each => each.dataset.k + each.querySelector('.scene').innerHTML"
                before, kind = explorer.evaluate(state), control.get_attribute("type")
                if kind:
                    control.press({"range": "ArrowRight", "checkbox": "Space"}[kind])
                else:
                    control.select_option(index=int(control.input_value() == "0"))
                chromium.settle()
                assert explorer.evaluate(state) != before
                assert explorer.locator(f"{SENTENCE}:visible").count() == 1

    @pytest.mark.parametrize("name", ["01_movies", "02_dating", "03_iris"])
    def test_zooming_in_makes_no_picture_smaller(self, chromium, site, name):
        chromium.open((site / f"{name}.html").as_uri(), 1366, 768)
        pictures, sizes = "[...document.querySelectorAll('.explorer .knn-panel, img')]", []
        for zoom in 1, 1.25, 1.5, 1.75, 2:
            chromium.page.set_viewport_size({"width": int(1366 / zoom), "height": int(768 / zoom)})
            sizes.append(zoom * np.array(chromium.run(f"{pictures}.map(each => each.clientWidth)")))
        assert (np.diff(sizes, axis=0) >= -2).all(), np.round(sizes)

    def test_without_scripts_there_are_pictures_and_no_dead_controls(self, chromium, site):
        context = chromium.page.context.browser.new_context(java_script_enabled=False)
        page = context.new_page()
        page.goto((site / "02_dating.html").as_uri())
        assert page.locator(f"{SENTENCE}:visible").count() == page.locator(".explorer").count() > 0
        assert page.locator("button:visible, .explorer [name]:visible").count() == 0
        context.close()

    @pytest.fixture(scope="class")
    @classmethod
    def printed(cls, chromium, site, tmp_path_factory):
        tmp_path = tmp_path_factory.mktemp("printed")

        @cache
        def printed(name):
            if not shutil.which("pdftotext"):
                pytest.skip("pdftotext is not installed")
            chromium.open((site / f"{name}.html").as_uri(), *DESKTOP)
            chromium.page.pdf(path=tmp_path / "page.pdf", format="A4")
            # The margin, with the page's number, is left out. So is anything that runs into it.
            area = ["-x", "0", "-y", "0", "-W", "560", "-H", "800"]
            command = ["pdftotext", "-raw", *area, tmp_path / "page.pdf", "-"]
            return squeezed(subprocess.check_output(command, encoding="utf-8"))

        return printed

    @pytest.mark.parametrize("path", notebook_paths(), ids=lambda path: path.stem)
    def test_all_code_results_and_tables_are_printed(self, printed, pages, path):
        text = printed(path.stem)
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.cell_type == "code" and not cell.metadata.get("tags"):
                streams = [output.get("text", "") for output in cell.outputs]
                for line in "\n".join([cell.source, *streams]).splitlines():
                    assert squeezed(line) in text
        for row in pages[f"{path.stem}.html"].select(".wide tr"):
            assert squeezed(row.text) in text

    @pytest.mark.parametrize("number", [1, 2, 3])
    def test_explanations_and_answers_are_printed_at_the_end_only(self, printed, number):
        path = lesson_paths()[number - 1]
        lesson, end = printed(path.stem).split("ExplanationsExplanation1")
        source = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
        explanations = re.findall(r"</summary>(.*?)</details>", source, re.DOTALL)
        assert explanations
        explanations = [re.sub("(?m)^- ", "", words) for words in explanations]  # bullets
        for words in [*explanations, *(exercise.why for exercise in LESSONS[number])]:
            assert squeezed(words) in end and squeezed(words) not in lesson

    @pytest.mark.parametrize(
        ("name", "needed"),
        [
            ("01_movies", ["k: 1 · fights: 50", "k: 1 · fights: 51", "metric: Chebyshev"]),
            (
                "02_dating",
                [
                    "no scaling, using only miles and gaming",
                    "no scaling, using only gaming and miles",
                    "min-max scaling, using only miles and gaming",
                    "min-max scaling, using only miles and ice_cream",
                    "min-max scaling, using only gaming and ice_cream",
                    "the vote is tied",
                ],
            ),
            ("03_iris", ["Over all 20 seeds", "113 and equal votes", "113 and weighted votes"]),
        ],
    )
    def test_the_pictures_that_questions_need_are_printed(self, printed, name, needed):
        text = printed(name)
        assert [words for words in needed if squeezed(words) not in text] == []


NO_ROOT = "def distances(query, features):\n    return ((features - query) ** 2).sum(axis=1)"
MARKUP = "</script><img src=x onerror=alert(1)>"
# Each way out says whether it was open. `home` is the tests' own server.
WAYS_OUT = """
const worker = code => new Promise((ok, no) => Object.assign(
  new Worker(code, { type: 'module' }), { onmessage: ok, onerror: e => no(e.preventDefault()) }))
const opened = made => new Promise((ok, no) => Object.assign(made, { onopen: ok, onerror: no }))
const ways = {
  fetch: () => fetch(home, { mode: 'no-cors' }),
  request: () => { const r = new XMLHttpRequest(); r.open('GET', home, false); r.send() },
  script: () => import(home),
  socket: () => opened(new WebSocket(home.replace('http', 'ws'))),
  events: () => opened(new EventSource(home)),
  worker: () => worker(home),
  nested: () => worker(`data:text/javascript,
    fetch('${home}', { mode: 'no-cors' }).then(() => true, () => false).then(postMessage)`,
  ).then(({ data }) => data || Promise.reject()),
  database: () => new Promise((ok, no) => Object.assign(
    indexedDB.open('x'), { onsuccess: ok, onerror: no })),
  caches: () => caches.has('site').then(has => has || Promise.reject()),
  files: () => navigator.storage.getDirectory(),
  storage: () => localStorage.length,
}
self.outcomes = {}
for (const [name, way] of Object.entries(ways))
  Promise.resolve().then(way).then(() => 'open', () => 'shut').then(is => outcomes[name] = is)
"""


def check(browser, name, code=None):
    if code is not None:
        browser.fill(f"#exercise-{name} textarea", code)
    browser.click(f"#exercise-{name} .check")
    browser.wait_for("!document.querySelector('[data-checking]')")
    return reply_to(browser, name)


def reply_to(browser, name):
    return browser.text(f"#exercise-{name} [role=status]").strip()


def typed_in(browser, name):
    return browser.run(f"document.querySelector('#exercise-{name} form').answer.value")


def handed_in(browser, name):
    """The file that the page gives to the browser to save."""
    browser.fill("[name=learner]", name)
    browser.run("void (URL.createObjectURL = file => file.text().then(text => self.file = text))")
    browser.run("void (HTMLAnchorElement.prototype.click = () => {})")
    browser.click(".hand-in button")
    browser.wait_for("self.file")
    return browser.run("self.file")


class TestWorking:
    """One learner in each browser, step by step, on a phone's width and over plain HTTP."""

    @pytest.fixture(scope="class", params=["chromium", "firefox", "webkit"])
    @classmethod
    def learner(cls, request, school):
        if not (school.root / "ada" / "python").is_dir():
            pytest.skip("Pyodide could not be fetched")
        browser = request.getfixturevalue(request.param)
        browser.home = f"http://{browser.host}:{school.server_port}/ada"
        school.asked.clear()
        browser.open(f"{browser.home}/01_movies.html", *PHONE)
        assert browser.run("isSecureContext") == (browser.host != browsers.CLASSROOM)
        return browser

    def test_a_reader_who_answers_questions_loads_only_the_page(self, learner, school):
        learner.click("#exercise-argsort [value=a]")
        assert check(learner, "argsort")
        assert set(school.asked) == {"/ada/01_movies.html"}

    def test_the_editor_indents_and_can_be_left(self, learner):
        learner.fill("#exercise-vote textarea", "if a:")
        learner.press("Enter", "b", "Enter", "Backspace", "c", "Enter", "Tab", "d")
        assert typed_in(learner, "vote") == "if a:\n    b\nc\n    d"
        learner.press("Escape", "Tab")
        assert learner.run("document.activeElement.textContent") == "Check"
        assert reply_to(learner, "vote").count("Not yet") == 0

    def test_a_mistake_is_named_and_its_verdict_goes_with_the_text(self, learner):
        assert "no square root" in check(learner, "distances", NO_ROOT)
        learner.fill("#exercise-distances textarea", f"{NO_ROOT} ** 0.5")
        assert reply_to(learner, "distances") == ""
        assert "✓ Right." in check(learner, "distances")

    def test_an_endless_loop_is_stopped_and_earlier_answers_can_be_called(self, learner):
        reply = check(learner, "vote", "def vote(labels):\n    while True:\n        pass")
        assert "ran for too long" in reply and "In vote, line" in reply
        for name in "nearest", "vote", "classify":
            assert "Our solution works" in check(learner, name, EXERCISES[name].answer_code())

    def test_running_out_of_memory_is_survived(self, learner):
        code = "def manhattan(query, features):\n    return np.ones(10 ** 8)"
        assert "ran out of memory" in check(learner, "manhattan", code)

    def test_code_gets_neither_the_network_nor_storage(self, learner, school):
        learner.run("self.caches?.open('site').then(() => null)")  # WebKit lends the code its own
        script = f"const home = '{learner.home}/way-out'{WAYS_OUT}"
        check(learner, "manhattan", f"import js\njs.eval({script!r})")
        for _ in range(20):
            reply = check(learner, "manhattan", "import js\nprint(js.outcomes.to_py(), js.origin)")
            if reply.count("'shut'") == 11:
                break
        assert reply.count("'shut'") == 11 and "} null" in reply, reply
        assert [path for path in school.asked if "way-out" in path] == []

    def test_what_is_printed_stays_text_and_the_page_stays_narrow(self, learner):
        code = f"print({MARKUP * 9!r})\nraise ValueError({MARKUP!r})"
        assert check(learner, "manhattan", code).count(MARKUP) >= 10
        assert learner.run("document.querySelectorAll('.reply img').length") == 0
        assert learner.run("(e => e.scrollWidth - e.clientWidth)(document.documentElement)") == 0

    def test_work_outlives_a_reload_and_is_marked_by_the_report(self, learner, tmp_path):
        learner.fill("#exercise-nearest textarea", "def nearest(distances, k): pass  # 还没")
        learner.open(f"{learner.home}/index.html", *DESKTOP)
        assert "Lesson 1" in learner.text(".go-on")
        learner.open(learner.run("document.querySelector('.go-on:not([hidden])').href"), *DESKTOP)
        assert "✓ Right." in reply_to(learner, "distances")
        (path := tmp_path / "work.ipynb").write_text(handed_in(learner, "李 Ming"), "utf-8")

        (marked,) = read_class(tmp_path).learners
        letter = "right" if EXERCISES["argsort"].answer_code() == '"a"' else "wrong"
        expected = dict.fromkeys(["distances", "vote", "classify"], "right")
        expected |= {"argsort": letter, "nearest": "not run", "manhattan": "error"}
        expected |= {"border": "not tried"}
        assert {name: marked.mark(name) for name in expected} == expected
        assert marked.name == "李 Ming"
        assert learner.text(".my-work .count").split()[0] == str(len(marked.with_mark("right")))

        nbformat.validate(notebook := nbformat.read(path, as_version=4))
        saved = SavedLesson(path, notebook, origin_of(notebook), lesson_paths()[0])
        carried = carry_over(saved, saved.typed())
        assert [cell.source for cell in carried.cells] == [cell.source for cell in notebook.cells]


class TestKeeping:
    @pytest.fixture
    def tab(self, chromium, school):
        """Opens a page in another tab of one browser, which has a touch screen and no Python."""
        with chromium.with_touch() as first:
            first.page.context.route("**/python/*", lambda route: route.abort())

            def tab(name="01_movies.html", script=""):
                opened = browsers.Chromium(first.page.context.new_page())
                opened.page.add_init_script(script)
                opened.page.on("dialog", lambda dialog: dialog.accept())
                opened.open(f"http://{opened.host}:{school.server_port}/ada/{name}", *PHONE)
                return opened

            yield tab

    def test_two_tabs_share_work_and_two_sites_do_not(self, tab):
        one, two, other_site = tab(), tab(), tab("ben/01_movies.html")
        other_site.fill("#exercise-vote textarea", "for Ben")
        one.fill("#exercise-vote textarea", "one")
        two.fill("#exercise-nearest textarea", "two")
        for each in one, two:
            each.wait_for("[...document.forms].filter(f => /^(one|two)$/.test(f.answer?.value))[1]")
        one.tap(".clear")
        two.wait_for("document.querySelector('#exercise-vote textarea').value.startsWith('def')")
        assert typed_in(tab("ben/01_movies.html"), "vote") == "for Ben"

    def test_a_finger_indents_and_a_lost_connection_loses_no_code(self, tab):
        phone = tab()
        phone.fill("#exercise-vote textarea", "a = ")
        phone.page.keyboard.type("“")
        phone.tap("#exercise-vote [data-shift=right]")
        assert "Python did not start" in check(phone, "vote")
        assert typed_in(phone, "vote") == '    a = "'

    def test_a_rebuilt_site_keeps_answers_but_not_verdicts_on_what_changed(self, tab, school):
        before = tab()
        for name in "argsort", "tie_breaking":
            before.tap(f"#exercise-{name} [value=b]")
            check(before, name)
        before.fill("#exercise-vote textarea", "my vote")
        page = BeautifulSoup((school.root / "ada/01_movies.html").read_bytes(), "html.parser")
        page.find(id="exercise-vote").decompose()
        changed = page.find(id="exercise-argsort")
        changed["data-exercise"] = changed["data-exercise"].replace('"task": "', '"task": "new')
        (school.root / "ada/rebuilt.html").write_text(str(page), "utf-8")
        after = tab("rebuilt.html")
        assert reply_to(after, "argsort").startswith("This exercise has changed")
        assert typed_in(after, "argsort") == "b" and "my vote" in after.text(".left-over")
        assert reply_to(after, "tie_breaking") == reply_to(before, "tie_breaking") != ""

    def test_a_browser_that_will_not_store_says_so_and_still_hands_in(self, tab):
        phone = tab(script="Storage.prototype.setItem = () => { throw new Error('full') }")
        phone.fill("#exercise-vote textarea", "my vote")
        assert "not saving" in phone.text(".not-saved") and tab().text(".not-saved") == ""
        phone.fill("[name=learner]", "Ann / Lee")
        with phone.page.expect_download() as download:
            phone.tap(".hand-in button")
        assert download.value.suggested_filename == "01_movies-Ann_Lee.ipynb"
        assert "my vote" in download.value.path().read_text("utf-8")


def answers_to(exercise):
    """The cells of its blank, its solutions, its slips and their mutants."""
    name, first_line = exercise.name, exercise.answer_code().splitlines()[0]
    bodies = [textwrap.indent(textwrap.dedent(body), "    ") for body in STYLES.get(name, [])]
    solutions = [exercise.answer_code(), *(first_line + body for body in bodies)]
    codes = [code for each in solutions if "pd." not in each for code in [each, *mutants(each)]]
    codes += [
        f"it = EXERCISES['{name}']\nslip = it.slips[{n}].made_in(it.answer)\n"
        f"{name} = lambda *case: slip(*case)"
        for n in range(len(exercise.slips))
    ]
    around = "import math, random, collections\nfrom knn_helpers import distances, nearest, vote\n"
    ending = f'\nEXERCISES["{name}"].check({name})'
    return [exercise.cell(), *(around + code + ending for code in codes)]


class TestTheCheckerInABrowser:
    @pytest.fixture(scope="class")
    @classmethod
    def ask(cls, chromium, site, host):
        """Sends requests to one worker, by the page's own script. They are judged meanwhile."""
        if not (site / "python").is_dir():
            pytest.skip("Pyodide could not be fetched")
        chromium.open(f"{host}/01_movies.html", *DESKTOP)
        script = f"{render('script/python.js')}; return askPython"
        chromium.run("void (self.ask = new Function(value)())", script)
        each = "request => ask(request).catch(error => ({ endedIn: error.cell }))"
        return partial(chromium.run, f"void (self.replies = Promise.all(value.map({each})))")

    @pytest.mark.filterwarnings("ignore")
    def test_every_solution_slip_and_mutant_gets_pythons_verdict(self, chromium, ask, pages):
        def gist(verdict, code):
            mistakes = [mistake.id for mistake in verdict.mistakes]
            # Python itself differs here: since 3.12, a Counter takes a slice for a key.
            slices_a_counter = "Counter(" in code and re.search(r"counts\[[^]]*:", code)
            return verdict.mark, None if slices_a_counter else mistakes, verdict.code

        sections = [each for page in pages.values() for each in page.select(".code[data-exercise]")]
        tasks = {
            it["name"]: it["task"] for it in (json.loads(e["data-exercise"]) for e in sections)
        }
        assert len(tasks) >= 12
        cells = [(name, code) for name in tasks for code in answers_to(EXERCISES[name])]
        ask([{"name": name, "code": code} for name, code in cells])
        start = {"EXERCISES": EXERCISES, "np": np, "knn": knn}
        here = [gist(run_cell(code, dict(start), name).verdicts[0], code) for name, code in cells]
        disputed = [
            f"{code}\n{expected}\n{reply.get('shown')}"
            for (name, code), expected, reply in zip(cells, here, chromium.run("self.replies"))
            if [gist(verdict, code) for verdict in verdicts_in(reply)] != [expected]
            or reply["task"] != tasks[name]
        ]
        assert not disputed, f"{len(disputed)} of {len(cells)}\n" + "\n\n".join(disputed[:20])

    def test_code_that_cannot_be_interrupted_is_ended_and_python_starts_again(self, chromium, ask):
        codes = ["import js; js.eval('for (;;);')", EXERCISES["vote"].cell(solved=True)]
        ask([{"name": "vote", "code": code} for code in codes])
        ended, after = chromium.run("self.replies")
        assert ended == {"endedIn": "vote"} and after["mark"] == "right"


def squeezed(text):
    """Without spaces or Markdown's marks, so that it does not matter where lines break."""
    return re.sub(r"[\s`*]", "", text).replace("ﬁ", "fi").replace("ﬂ", "fl").replace("ﬀ", "ff")
