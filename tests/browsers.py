"""Chromium, a stock Firefox and WebKit, behind the few actions that the website's tests need."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import numpy as np
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

from tools.hub import free_ports
from tools.lab import CHROMIUM, PATIENCE_MS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")
# This computer, under a name that browsers trust no more than any other on a network.
CLASSROOM = "classroom.test"
WEBDRIVER_KEYS = {"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "ArrowRight": "\ue014"}
WEBDRIVER_KEYS |= {"Backspace": "\ue003"}


class Browser:
    host = CLASSROOM

    def press_right(self, selector):
        self.run("document.querySelector(value).focus()", selector)
        self.press("ArrowRight")

    def fill(self, selector, text):
        """Put the text in place of all that is there, as pasting would."""
        self.run("(e => { e.focus(); e.select() })(document.querySelector(value))", selector)
        self.run("document.execCommand('insertText', false, value)", text)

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

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tap(self, selector):
        self.page.locator(selector).first.tap()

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


class DrivenBrowser(Browser):
    """One that takes WebDriver's actions."""

    def press(self, *keys):
        keys = [WEBDRIVER_KEYS.get(key, key) for key in keys]
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keyboard", "actions": steps})

    def drag(self, start, end):
        self._point("mouse", start, end)

    def tap(self, selector):
        left, top, width, height = self.centre(selector)
        self._point("touch", (left + width / 2, top + height / 2))

    def _point(self, kind, *places):
        first, *later = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
        down, up = ({"type": each, "button": 0} for each in ("pointerDown", "pointerUp"))
        pointer = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}}
        self.act(pointer | {"actions": [first, down, *later, up]})


class Firefox(DrivenBrowser):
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

    def act(self, source):
        self.driver.actions.perform([source])

    def choose(self, selector, text):
        self._find(selector).find_element("xpath", f"option[. = '{text}']").click()

    def _find(self, selector):
        return self.driver.find_element("css selector", selector)


class WebKit(DrivenBrowser):
    host = "127.0.0.1"  # it has no way to map a name

    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, command, **values):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_MS / 1000)
        connection.request("POST", self.session + command, json.dumps(values))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
            assert response.status == 200, value
            return value

    def open(self, address, width, height):
        self.send("/url", url=address)
        if width < 500:  # as in Firefox
            frame = f"<iframe src='{address}' width={width} style='border:0;height:95vh'></iframe>"
            self.run("void (document.body.innerHTML = value)", frame)
            self.wait_for("frames[0].location.href == document.querySelector('iframe').src")
            self.send("/frame", id=0)
        self.settle()

    def run(self, expression, value=None):
        script = f"const value = arguments[0]; return {expression}"
        return self.send("/execute/sync", script=script, args=[value])

    def act(self, source):
        self.send("/actions", actions=[source])

    def click(self, selector):
        self.centre(selector)
        (element,) = self.send("/element", using="css selector", value=selector).values()
        self.send(f"/element/{element}/click")

    tap = click  # its driver has no finger


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        options = [f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=options)
        page = browser.new_context().new_page()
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
        prefs={"network.dns.localDomains": CLASSROOM, "network.proxy.type": 0},
        workspace=str(scratch),
        gecko_log=str(scratch / "firefox.log"),
    )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()


@contextmanager
def webkit(scratch):
    (port,) = free_ports(1)
    command = ["xvfb-run", "--auto-servernum", WEBKIT, f"--port={port}"]
    environment = os.environ | {"HOME": str(scratch)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as driver:
        try:
            browser, end = None, time.monotonic() + PATIENCE_MS / 1000
            while not browser:
                assert time.monotonic() < end, "WebKit's driver did not start"
                time.sleep(0.1)
                with suppress(ConnectionRefusedError):
                    browser = WebKit(port)
            yield browser
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
