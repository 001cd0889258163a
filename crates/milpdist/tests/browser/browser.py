"""A browser, driven as a user would drive it: by mouse, keys and touch."""

import base64
import io
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.remote.webelement import WebElement

Place = tuple[float, float]

# Any error, and anything that the page's policy refuses, such as a request.
WATCH = """() => {
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
}"""


def program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise SystemExit(f"{names[0]} is not on the PATH")


def chromium(downloads: Path) -> webdriver.Remote:
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser", "google-chrome")
    options.enable_bidi = True
    flags = "headless disable-gpu disable-quic disable-background-networking disable-component-update disable-sync"
    for flag in flags.split() + (["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []):
        options.add_argument(f"--{flag}")
    saving = {"download.default_directory": str(downloads)}
    saving["profile.default_content_setting_values.automatic_downloads"] = 1
    options.add_experimental_option("prefs", saving)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox(downloads: Path) -> webdriver.Remote:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.enable_bidi = True
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("browser.download.viewableInternally.enabledTypes", "")
    options.set_preference("general.smoothScroll", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(condition)
        time.sleep(0.03)


class Browser:
    def __init__(self, name: str, downloads: Path) -> None:
        self.downloads = downloads
        self.driver = {"chromium": chromium, "firefox": firefox}[name](downloads)
        self.driver.script.pin(WATCH)
        self.run = self.driver.execute_script

    def open(self, address: str, width: int = 1280, height: int = 900) -> None:
        self.driver.get("about:blank")
        viewport = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)
        self.driver.get(address)
        self.await_page()

    def await_page(self) -> None:
        wait_for(lambda: not self.text("#summary").startswith("Loading"))
        assert "cannot be shown" not in self.text("#summary"), self.text("#summary")
        self.settle()

    def settle(self) -> None:
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))")

    def one(self, selector: str) -> WebElement:
        return self.driver.find_element("css selector", selector)

    def texts(self, selector: str) -> list[str]:
        """The words of each such element that is shown."""
        script = "return [...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())"
        return [" ".join(text.split()) for text in self.run(script + ".map((e) => e.innerText)", selector)]

    def text(self, selector: str) -> str:
        return " ".join(self.texts(selector))

    def click(self, selector: str) -> None:
        self.one(selector).click()

    def press(self, *keys: str) -> None:
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def search(self, *keys: str) -> None:
        self.run("arguments[0].focus(); arguments[0].select()", self.one("#search"))
        self.press(webdriver.Keys.BACKSPACE, *keys)

    def focus(self) -> str:
        return self.run("return document.activeElement.id || document.activeElement.innerText.slice(0, 60)")

    def is_seen(self, selector: str) -> bool:
        """Whether an element's top left corner is in the window, with nothing over it."""
        script = """const element = document.querySelector(arguments[0]);
            const { left, top } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(left + 5, top + 5))"""
        return self.run(script, selector)

    def picture(self, canvas: str) -> Image.Image:
        self.settle()
        address = self.run("return arguments[0].toDataURL()", self.one(canvas))
        return Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("RGB")

    def point(self, canvas: str, *path: Place, press: bool = True, kind: str = "mouse") -> None:
        """Moves a pointer through places on a canvas, pressed from the first to the last."""
        script = "arguments[0].scrollIntoView({ block: 'nearest' }); return arguments[0].getBoundingClientRect()"
        box = self.run(script, self.one(canvas))
        self.settle()
        builder = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=0)
        for step, (x, y) in enumerate(path):
            builder.pointer_action.move_to_location(round(box["x"] + x), round(box["y"] + y))
            if press and step == 0:
                builder.pointer_action.pointer_down()
        if press:
            builder.pointer_action.pointer_up()
        builder.perform()

    def pinch(self, canvas: str, start: int, end: int) -> None:
        """Moves two fingers, which start and end so far to each side of a canvas's centre."""
        builder = ActionBuilder(self.driver)
        for name, side in [("thumb", -1), ("finger", 1)]:
            finger = builder.add_pointer_input("touch", name)
            for step, offset in enumerate([start, (start + end) // 2, end]):
                finger.create_pointer_move(duration=0, x=side * offset, y=0, origin=self.one(canvas))
                if step == 0:
                    finger.create_pointer_down(button=0)
            finger.create_pointer_up(0)
        builder.perform()

    def save(self, button: str) -> bytes:
        path = self.downloads / button.replace("-", ".")
        self.click(f"#{button}")
        wait_for(lambda: list(self.downloads.iterdir()) == [path] and path.stat().st_size)
        saved = path.read_bytes()
        path.unlink()
        return saved
