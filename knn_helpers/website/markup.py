"""The templates in parts/, and Markdown as a notebook shows it."""

from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader, StrictUndefined
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from ..support.page_language import TEMPLATE_GLOBALS

PARTS = Environment(
    loader=PackageLoader(__package__, "parts"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    return PARTS.get_template(template).render(values)


def markdown(text: str) -> str:
    renderer = IPythonRenderer(escape=False, exclude_anchor_links=True)
    return MarkdownWithMath(renderer=renderer).render(text)


def inline_markdown(text: str) -> str:
    return markdown(str(text)).strip().removeprefix("<p>").removesuffix("</p>")


def parse(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")


PARTS.globals.update(TEMPLATE_GLOBALS)
PARTS.filters.update(markdown=markdown, inline_markdown=inline_markdown)
