"""Chromium and a stock Firefox, behind the few actions that the website's tests need."""

import shutil
import time
from contextlib import contextmanager

import numpy as np
from marionette_driver import keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

from tools.hub import free_ports
from tools.lab import CHROMIUM, PATIENCE_MS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


class Browser:
    def text(self, selector):
        """The words that are showing in the elements that match."""
        return self.run(
            "[...document.querySelectorAll(value)].filter(each => each.checkVisibility())"
            ".map(each => each.innerText).join(' ')",
            selector,
        )

    def wait_for(self, condition):
        end = time.monotonic() + PATIENCE_MS / 1000
        while not self.run(condition):
            assert time.monotonic() < end, f"Never true: {condition}"
            time.sleep(0.05)

    def settle(self):
        self.wait_for("document.querySelector('main') && !document.querySelector('.no-script')")
        self.wait_for("!document.querySelector('[aria-busy]')")

    def centre(self, selector):
        """Scroll it into view, and give its left, top, width and height."""
        return self.run(
            "(each => { each.scrollIntoView({block: 'center'});"
            " const box = each.getBoundingClientRect();"
            " return [box.left, box.top, box.width, box.height] })(document.querySelector(value))",
            selector,
        )


class Chromium(Browser):
    def __init__(self, page):
        self.page = page

    def open(self, address, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.goto(address)
        self.settle()

    def run(self, expression, value=None):
        return self.page.evaluate(f"value => {expression}", value)

    def click(self, selector):
        self.page.locator(selector).first.click()

    def press_right(self, selector):
        self.page.locator(selector).first.press("ArrowRight")

    def choose(self, selector, text):
        self.page.locator(selector).first.select_option(label=text)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    @contextmanager
    def with_touch(self):
        """Another window, which acts as a phone's."""
        with self.page.context.browser.new_context(has_touch=True, is_mobile=True) as context:
            context.set_default_timeout(PATIENCE_MS)
            yield Chromium(context.new_page())

    def swipe(self, start, end):
        """A finger that rests before it lifts, so that the page does not glide on."""
        session = self.page.context.new_cdp_session(self.page)
        path = [{"x": x, "y": y} for x, y in np.linspace(start, end, 12)]
        events = [("touchStart", path[:1]), *(("touchMove", [point]) for point in path[1:])]
        for kind, points in events:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.page.wait_for_timeout(200)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()


class Firefox(Browser):
    def __init__(self, driver):
        self.driver = driver

    def open(self, address, width, height):
        self.driver.set_window_rect(width=width, height=height)
        self.driver.navigate(address)
        if self.run("innerWidth") > width:  # Firefox has no window as narrow as a phone
            frame = f"<iframe src='{address}' width={width} style='border:0;height:95vh'></iframe>"
            self.run("void (document.body.innerHTML = value)", frame)
            self.wait_for("frames[0].location.href == document.querySelector('iframe').src")
            self.driver.switch_to_frame(0)
        self.settle()

    def run(self, expression, value=None):
        script = f"const value = arguments[0]; return {expression}"
        return self.driver.execute_script(script, [value], sandbox=None)

    def click(self, selector):
        self._find(selector).click()

    def press_right(self, selector):
        self.run("document.querySelector(value).focus()", selector)
        right = keys.Keys.ARROW_RIGHT
        self.driver.actions.sequence("key", "keyboard").key_down(right).key_up(right).perform()

    def choose(self, selector, text):
        self._find(selector).find_element("xpath", f"option[. = '{text}']").click()

    def drag(self, start, end):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*map(round, start)).pointer_down()
        mouse.pointer_move(*map(round, end)).pointer_up().perform()

    def _find(self, selector):
        return self.driver.find_element("css selector", selector)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_default_timeout(PATIENCE_MS)
        yield Chromium(page)


@contextmanager
def firefox(scratch):
    (port,) = free_ports(1)
    driver = Marionette(
        "127.0.0.1",
        port,
        bin=FIREFOX,
        headless=True,
        workspace=str(scratch),
        gecko_log=str(scratch / "firefox.log"),
    )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()
