"""Run axe-core, the accessibility checker, on a page that Playwright has open."""

from axe_playwright_python.sync_playwright import Axe  # type: ignore[import-untyped]
from playwright.sync_api import Page

IMPACTS = ("minor", "moderate", "serious", "critical")


def violations(page: Page, within: str = "html", least: str = "serious") -> list[str]:
    """A line for each fault, of this impact or worse, in the elements that match a selector."""
    found = Axe().run(page, within).response["violations"]
    return [
        f"{fault['id']} ({fault['impact']}): {fault['help']}: {node['html'][:200]}"
        for fault in found
        if IMPACTS.index(fault["impact"]) >= IMPACTS.index(least)
        for node in fault["nodes"]
    ]
