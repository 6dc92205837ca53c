"""Firefox and WebKit as the system has them, driven by Selenium. Nothing is downloaded.

`python -m drivers.other_browsers firefox URL board.png --size 820x1180` takes a screenshot.
"""

import argparse
import os
import re
import shutil
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image
from selenium.webdriver import FirefoxOptions, Remote, WebKitGTKOptions
from selenium.webdriver.common.options import ArgOptions

from drivers.servers import ROOT, Program, free_ports
from drivers.waiting import wait_for

_AT_REST = """
const done = arguments[0];
const finite = (animation) => animation.effect.getComputedTiming().endTime !== Infinity;
const look = () => document.getAnimations().filter(finite).some((each) => each.playState === "running")
    ? requestAnimationFrame(look)
    : requestAnimationFrame(() => done());
document.fonts.ready.then(look);
"""


class NotInstalledError(Exception):
    pass


def find_program(setting: str, *names: str | Path) -> str:
    """The program that the environment variable names, or else the first of `names` that is installed."""
    if found := os.environ.get(setting) or next(filter(None, map(shutil.which, map(str, names))), None):
        return found
    raise NotInstalledError(f"No {Path(names[0]).name}: install it, or set {setting} to its path.")


@contextmanager
def firefox() -> Iterator[Remote]:
    options = FirefoxOptions()
    options.binary_location = find_program("CRESCENT_FIREFOX", "firefox", "firefox-esr")
    options.add_argument("-headless")
    driver = find_program("CRESCENT_GECKODRIVER", "geckodriver", ROOT / ".tools/gecko/bin/geckodriver")
    # Without a port of its own, a second Firefox would clash with the first.
    with _session([driver, "--websocket-port=0"], options) as browser:
        yield browser


@contextmanager
def webkit() -> Iterator[Remote]:
    """WebKitGTK, the engine of Safari. It has no headless mode, so it gets a screen that nobody sees."""
    driver = find_program("CRESCENT_WEBKIT_DRIVER", "WebKitWebDriver")
    command = [find_program("CRESCENT_XVFB", "Xvfb"), "-displayfd", "1", "-screen", "0", "2560x1600x24"]
    with Program(command, dict(os.environ)) as screen:
        number = wait_for(lambda: re.search(r"^(\d+)\n", screen.log, re.MULTILINE), "Xvfb to start")[1]
        # That screen has no graphics card to paint with.
        variables = {"DISPLAY": f":{number}", "GDK_BACKEND": "x11", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        with _session([driver], WebKitGTKOptions(), **variables) as browser:
            yield browser


BROWSERS = {"firefox": firefox, "webkit": webkit}


@contextmanager
def _session(command: list[str], options: ArgOptions, **variables: str) -> Iterator[Remote]:
    """The driver is started here, since Selenium's own way may fetch one and reports on its use."""
    (port,) = free_ports(1)
    with Program([*command, f"--port={port}"], {**os.environ, **variables}) as driver:

        def is_listening() -> bool:
            assert driver.process.poll() is None, driver.log
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        wait_for(is_listening, f"{command[0]} to start")
        with Remote(f"http://127.0.0.1:{port}", options=options) as browser:
            yield browser


def resize(browser: Remote, width: int, height: int) -> None:
    """Give the page this size, whatever the window's own bars take."""

    def fits() -> bool:
        inner_width, inner_height = browser.execute_script("return [innerWidth, innerHeight]")
        if (inner_width, inner_height) == (width, height):
            return True
        window = browser.get_window_size()
        browser.set_window_size(
            window["width"] + width - inner_width, window["height"] + height - inner_height
        )
        return False

    wait_for(fits, f"the window to become {width} by {height}", 30)


def screenshot(browser: Remote) -> Image.Image:
    """The page, once its fonts have come and its animations have ended."""

    def painted() -> Image.Image | None:
        browser.execute_async_script(_AT_REST)
        picture = Image.open(BytesIO(browser.get_screenshot_as_png())).convert("RGB")
        if picture.getbbox():
            return picture
        # On a busy machine WebKit may lose a frame, and stay black until it has to paint again.
        width, height = browser.execute_script("return [innerWidth, innerHeight]")
        resize(browser, width + 20, height)
        resize(browser, width, height)
        return None

    return wait_for(painted, "the page to be painted")


def main() -> None:
    parser = argparse.ArgumentParser(description="Take a screenshot of a page in Firefox or WebKit.")
    parser.add_argument("browser", choices=BROWSERS)
    parser.add_argument("url")
    parser.add_argument("file", type=Path)
    parser.add_argument("--size", default="1440x900", help="of the page, in pixels (default: %(default)s)")
    parser.add_argument("--script", help="JavaScript to run first; what it returns is printed")
    options = parser.parse_args()
    with BROWSERS[options.browser]() as browser:
        resize(browser, *map(int, options.size.split("x")))
        browser.get(options.url)
        if options.script:
            print(browser.execute_script(options.script))
        screenshot(browser).save(options.file)


if __name__ == "__main__":
    main()
