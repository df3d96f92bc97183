"""Run axe-core, the accessibility checker, on a page that Playwright has open."""

from importlib.resources import files

from playwright.sync_api import Page

IMPACTS = ("minor", "moderate", "serious", "critical")
# The package's own code reads this in the locale's encoding, which fails on a Chinese Windows.
AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")


def violations(page: Page, within: str = "html", least: str = "serious") -> list[str]:
    """A line for each fault, of this impact or worse, in the elements that match a selector."""
    page.evaluate(AXE)
    results = page.evaluate("within => axe.run(within, {resultTypes: ['violations']})", within)
    return [
        f"{fault['id']} ({fault['impact']}): {fault['help']}: {node['html'][:200]}"
        for fault in results["violations"]
        if IMPACTS.index(fault["impact"]) >= IMPACTS.index(least)
        for node in fault["nodes"]
    ]
