"""The templates in parts/, and Markdown as a notebook shows it."""

from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader, StrictUndefined
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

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


def parse(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "html.parser")


PARTS.filters["markdown"] = markdown
