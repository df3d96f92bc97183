"""Every file of the website, and what its pages have in common."""

import re
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from .. import explorers
from ..explorers.explorer import read_part
from ..lesson_files.blank import as_bytes, learner_copy
from ..lesson_files.course import notebook_paths
from ..support.files import glossary_path
from ..tables.bundled import load_movies
from .exploring import Exploring
from .lesson import lesson_html
from .markup import markdown, parse, render

FRONT_PAGE, GLOSSARY = "index.html", "glossary.html"


@dataclass
class WebPage:
    name: str
    body: BeautifulSoup
    css: str = ""
    download: str = ""

    @property
    def title(self) -> str:
        return self.body.h1.get_text() if self.body.h1 else Path(self.name).stem

    @property
    def short_title(self) -> str:
        """The title up to its first stop, such as Lesson 1."""
        return re.split("[.:] ", self.title)[0]

    @property
    def question(self) -> str:
        """What a lesson opens with, in bold."""
        opening = self.body.select_one("h1 + p > strong")
        return opening.get_text() if opening else ""


def file_names() -> list[str]:
    notebooks = notebook_paths()
    return [FRONT_PAGE, GLOSSARY, *map(_page_name, notebooks), *map(_download_name, notebooks)]


def build_site(source: str | None = None) -> dict[str, bytes]:
    """The content of each of `file_names`."""
    lessons = [lesson_page(path) for path in notebook_paths()]
    glossary = WebPage(GLOSSARY, parse(markdown(glossary_path().read_text(encoding="utf-8"))))
    pages = [_front_page(lessons, source), *lessons, glossary]
    return {page.name: page_html(page, pages).encode() for page in pages} | {
        _download_name(path): as_bytes(learner_copy(path)) for path in notebook_paths()
    }


def lesson_page(path: Path) -> WebPage:
    body, css = lesson_html(path, _download_name(path))
    page = WebPage(_page_name(path), parse(body), css, _download_name(path))
    if page.body.h1:
        is_personal = bool(page.body.select(".learner-input"))
        opening = page.body.h1.find_parent(class_="text") or page.body.h1
        opening.insert_after(parse(render("download.html", page=page, is_personal=is_personal)))
    return page


def page_html(page: WebPage, pages: list[WebPage]) -> str:
    body = page.body
    for link in body.select("a[href]:not([download])"):
        for path in notebook_paths():
            link["href"] = re.sub(f"^{re.escape(path.name)}", _page_name(path), str(link["href"]))
    _let_wide_things_scroll(body)
    return render(
        "page.html",
        page=page,
        pages=pages,
        pointer_script=read_part("pointer.js"),
        contents=_name_sections(body),
        explanations=_explanations_for_paper(body),
        answers=[each.extract() for each in body.select(".answer-for-paper")],
    )


def _front_page(lessons: list[WebPage], source: str | None) -> WebPage:
    exploring, tens = Exploring(), list(range(0, 111, 10))
    explorer = explorers.neighbours(load_movies(), query=[50, 50], k=3)
    taste = exploring.html(explorer, {"offer": {"feature_0": tens, "feature_1": tens}})
    body = render("front.html", lessons=lessons, explorer=taste, source=source)
    return WebPage(FRONT_PAGE, parse(body), exploring.css)


def _name_sections(body: BeautifulSoup) -> dict[str, str]:
    """Give each section's heading an id to link to, and list the headings by those."""
    headings: dict[str, str] = {}
    for heading in body.select("h2"):
        name = "-".join(re.findall(r"\w+", heading.get_text().lower())) or "section"
        while name in headings:
            name += "-again"
        heading["id"], headings[name] = name, heading.get_text()
    return headings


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


def _page_name(notebook: Path) -> str:
    return f"{notebook.stem}.html"


def _download_name(notebook: Path) -> str:
    return f"downloads/{notebook.name}"
