"""Every file of the website, and what its pages have in common."""

import json
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urldefrag

from bs4 import BeautifulSoup, Tag

from .. import explorers
from ..editions import learner_edition
from ..editions.pages import page_editions
from ..explorers.explorer import read_part
from ..lesson_files.blank import as_bytes
from ..lesson_files.cells import LEARNER_INPUT, LEARNER_NAME, tags
from ..lesson_files.course import data_files, is_optional, lesson_number, notebook_paths
from ..lesson_files.names import name_line
from ..lesson_files.origins import read_shipped
from ..plots.fonts import fonts_for
from ..support.display import without_progress
from ..support.files import guide_path
from ..support.language import ENGLISH, LANGUAGES, Message, current_language, speaking, tr
from ..tables.bundled import load_movies
from .exploring import Exploring
from .headings import list_sections, name_headings
from .lesson import lesson_html
from .markup import markdown, parse, render
from .runtime import LICENCES

FRONT_PAGE = "index.html"
GUIDES = ["glossary", "teaching", "paper-activities", "answer-key"]  # the menu has the first
SHORT_TITLES = {
    "project": Message("Project"),
    "extra_numbers": Message("Extra: cars"),
    "extra_digits": Message("Extra: digits"),
    "glossary": Message("Glossary"),
}
FRONT_PAGE_STEPS = list(range(0, 111, 10))  # of the fights and the kisses


@dataclass
class WebPage:
    name: str
    body: BeautifulSoup
    css: str = ""
    notebook: Path | None = None

    @property
    def title(self) -> str:
        return self.body.h1.get_text() if self.body.h1 else Path(self.name).stem

    @property
    def short_title(self) -> str:
        """For the menu. A teacher's own notebook goes by the name of its file."""
        if (number := lesson_number(path := Path(self.name))) is not None:
            return tr("Lesson {number}", number=number)
        return str(SHORT_TITLES.get(path.stem, path.stem.replace("_", " ").capitalize()))

    @property
    def question(self) -> str:
        """What a lesson opens with, in bold."""
        opening = self.body.select_one("h1 + p > strong")
        return opening.get_text() if opening else ""

    @property
    def exercises(self) -> list[dict[str, str]]:
        """Those that can be answered on this page."""
        sections = self.body.select("[data-exercise]")
        return [json.loads(str(section["data-exercise"])) for section in sections]


@dataclass(frozen=True)
class Site:
    """What every edition is told."""

    languages: Sequence[str] = (ENGLISH,)
    source: str | None = None  # where readers can get the course
    python: Mapping[str, int] = field(default_factory=dict)  # the size of each file that runs code


def file_names(languages: Sequence[str]) -> list[str]:
    paths = [*notebook_paths(), *map(guide_path, GUIDES)]
    names = [FRONT_PAGE, *map(_page_name, paths), *map(_download_name, _offered_files())]
    return [_folder_of(language) + name for language in languages for name in names]


def build_site(site: Site) -> dict[str, bytes]:
    """The content of each of `file_names`. A process speaks one language, so each gets its own."""
    first, *others = site.languages
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        editions = pool.map(partial(build_edition, site), others)
        files = build_edition(site, first)
        for edition in editions:
            files |= edition
    return files


def build_edition(site: Site, language: str) -> dict[str, bytes]:
    with speaking(language), without_progress():
        fonts_for(LANGUAGES[language])  # so that the terminal hears of a missing font, not a page
        lessons = [lesson_page(path) for path in notebook_paths()]
        texts, english = page_editions(language), page_editions(ENGLISH)
        glossary, *for_teachers = (
            _guide_page(path, texts[path.name], english[path.name])
            for path in map(guide_path, GUIDES)
        )
        menu = [_front_page(lessons, site), *lessons, glossary]
        files = {page.name: page_html(page, menu, site).encode() for page in menu + for_teachers}
        files |= _downloads()
    return {_folder_of(language) + name: content for name, content in files.items()}


def lesson_page(path: Path) -> WebPage:
    download = quote(_download_name(path))
    markup, css = lesson_html(path, download)
    body, cells = parse(markup), read_shipped(path).cells
    english = {f"cell-{cell.id}": cell.source for cell in cells}
    name_headings((text, english[str(text["id"])]) for text in body.select(".text[id^=cell-]"))
    offer = render(
        "download.html",
        download=download,
        tables={table.name: quote(_download_name(table)) for table in _tables_of(path)},
        is_personal=any(LEARNER_INPUT in tags(cell) for cell in cells),
    )
    if body.h1:
        (body.h1.find_parent(class_="text") or body.h1).insert_after(parse(offer))
    else:
        body.insert(0, parse(offer))
    return WebPage(_page_name(path), body, css, path)


def page_html(page: WebPage, menu: Sequence[WebPage], site: Site) -> str:
    body, root = page.body, _way_to_root()
    paths = [*notebook_paths(), *map(guide_path, GUIDES)]
    on_the_site = {path.name: _page_name(path) for path in paths}
    on_the_site |= {path.name: _download_name(path) for path in data_files()}
    for link in body.select("a[href]"):
        address, place = urldefrag(str(link["href"]))
        if name := on_the_site.get(unquote(address)):
            link["href"] = f"{quote(name)}#{place}".removesuffix("#")
    _let_wide_things_scroll(body)
    return render(
        "page.html",
        page=page,
        menu=menu,
        root=root,
        editions=[
            (code, LANGUAGES[code], root + _folder_of(code) + quote(page.name))
            for code in site.languages
        ],
        python={root + name: size for name, size in site.python.items()},
        hand_in=_hand_in(page.notebook) if page.notebook and page.exercises else None,
        pointer_script=read_part("pointer.js"),
        contents=list_sections(body),
        explanations=_explanations_for_paper(body),
        answers=[each.extract() for each in body.select(".answer-for-paper")],
    )


def _hand_in(notebook: Path) -> dict[str, Any]:
    """The page holds the blank copy, so that it can be filled in with the server gone."""
    return {
        "notebook": learner_edition(notebook, current_language()),
        "file": notebook.stem,
        "nameTag": LEARNER_NAME,
        "nameLine": name_line(""),
    }


def _guide_page(path: Path, text: str, english: str) -> WebPage:
    """Without the pictures and links that lead to the rest of the manual."""
    body = parse(markdown(text))
    name_headings([(body, english)])
    for picture in body.select("img"):
        picture.decompose()
    for link in body.select("a[href]:not([href^='https://'], [href^='#'])"):
        if Path(address := urldefrag(str(link["href"])).url).stem not in GUIDES:
            link.replace_with(f"{link.get_text()} (docs/{address})")
    return WebPage(_page_name(path), body)


def _downloads() -> dict[str, bytes]:
    files = {path: path.read_bytes() for path in _offered_files()}
    files |= {
        path: as_bytes(learner_edition(path, current_language())) for path in notebook_paths()
    }
    return {_download_name(path): content for path, content in files.items()}


def _offered_files() -> list[Path]:
    paths = (each for path in notebook_paths() for each in [path, *_tables_of(path)])
    return list(dict.fromkeys(paths))


def _tables_of(notebook: Path) -> list[Path]:
    """The files beside it that it names. A website is public, so no other file goes on it."""
    text = "\n".join(cell.source for cell in read_shipped(notebook).cells)
    return [
        path
        for path in data_files()
        if re.search(rf"(?<![\w.-]){re.escape(path.name)}(?!\.?[\w-])", unquote(text))
    ]


def _front_page(lessons: list[WebPage], site: Site) -> WebPage:
    exploring, offer = Exploring(), dict.fromkeys(["feature_0", "feature_1"], FRONT_PAGE_STEPS)
    explorer = explorers.neighbours(load_movies(), query=[50, 50], k=3)
    taste = exploring.html(explorer, {"offer": offer})
    body = render(
        "front.html",
        lessons=lessons,
        has_extras=any(map(is_optional, notebook_paths())),
        explorer=taste,
        source=site.source,
        downloads=[Path(_download_name(path)) for path in _offered_files()],
        python=site.python,
        licences=_way_to_root() + LICENCES,
    )
    return WebPage(FRONT_PAGE, parse(body), exploring.css)


def _let_wide_things_scroll(body: BeautifulSoup) -> None:
    """With a tabindex, the arrow keys scroll them too."""
    for table in body.select("table:not(.knn-listing)"):
        table.wrap(body.new_tag("div", attrs={"class": "wide"}))
    for wide in body.select(".wide, pre"):
        wide["tabindex"] = "0"


def _explanations_for_paper(body: BeautifulSoup) -> list[tuple[str, str]]:
    """Paper cannot unfold, so each goes to the end, under the heading of its section."""
    explanations = []
    for number, folded in enumerate(body.select(".text details"), 1):
        section = folded.find_previous("h2")
        parts = (
            part for part in folded.contents if not isinstance(part, Tag) or part.name != "summary"
        )
        explanations.append((section.get_text() if section else "", "".join(map(str, parts))))
        folded.insert_after(parse(render("see_the_end.html", number=number)))
    return explanations


def _folder_of(language: str) -> str:
    return "" if language == ENGLISH else f"{language}/"


def _way_to_root() -> str:
    return "../" * _folder_of(current_language()).count("/")


def _page_name(path: Path) -> str:
    return f"{path.stem}.html"


def _download_name(path: Path) -> str:
    return f"downloads/{path.name}"
