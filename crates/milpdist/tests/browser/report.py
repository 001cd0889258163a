"""Tests the report's page in headless Chromium.

    pip install playwright
    python crates/milpdist/tests/browser/report.py target/release/milpdist

It uses the `chromium` on the PATH, or else the one from `playwright install chromium`.
"""

import csv
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

ROWS = {"knapsack": "3 x + 5 y <= 7", "twin": "4 x + 5 y <= 8", "packing": "x + y <= 1", "covering": "x + y >= 1"}
HOSTILE_NAME = "<img src=x onerror=alert(1)> <!--<script> {{data}} \"&amp;' 模型.lp"
HOSTILE_LABEL = "</script><script>alert(2)</script>"
FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
# The centre of the pixels of the map that have any colour, as opposed to grey.
COLOURED = """() => {
  const canvas = document.getElementById("map");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [x, y, count] = [0, 0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const channels = data.slice(4 * pixel, 4 * pixel + 3);
    if (Math.max(...channels) - Math.min(...channels) > 60) {
      [x, y, count] = [x + (pixel % canvas.width), y + Math.floor(pixel / canvas.width), count + 1];
    }
  }
  return { x: x / count, y: y / count };
}"""


class Report(unittest.TestCase):
    binary: Path
    browser: Browser

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "set").mkdir()
        for name, row in ROWS.items():
            self.write(f"{name}.lp", row)
        self.faults: list[object] = []

    def tearDown(self) -> None:
        self.assertEqual(self.faults, [])

    def write(self, name: str, row: str) -> None:
        model = f"Minimize\n obj: x + y\nSubject To\n c: {row}\nBinary\n x y\nEnd\n"
        (self.folder / "set" / name).write_text(model)

    def open(self, *arguments: str) -> Page:
        """Opens a report offline. Any error, dialog or request for another file is a fault."""
        command = [str(self.binary), "report", *arguments, "-o", "report.html"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        page = self.browser.new_page(viewport={"width": 1400, "height": 900}, offline=True)
        self.addCleanup(page.close)
        address = (self.folder / "report.html").as_uri()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("dialog", lambda dialog: self.faults.append(dialog))
        page.on("console", lambda message: self.faults.append(message) if message.type == "error" else None)
        page.on("request", lambda request: self.faults.append(request) if request.url != address else None)
        page.goto(address)
        page.evaluate(FRAMES)
        return page

    def find_on_map(self, page: Page, name: str) -> tuple[float, float]:
        """A search greys out everything else."""
        page.fill("#search", name)
        page.evaluate(FRAMES)
        place = page.evaluate(COLOURED)
        page.fill("#search", "")
        return place["x"], place["y"]

    def test_the_page_states_its_stress_and_shows_the_medoids_templates(self) -> None:
        page = self.open("set")
        expect(page.locator("h1")).to_have_text("4 instances in 2 clusters")
        expect(page.locator("#map-caption")).to_contain_text("stress 0.000")
        expect(page.locator("#clusters article")).to_contain_text(["1.00 × R·B ≤ R", "1.00 × 1·B ≤ 1"])

    def test_a_click_on_the_map_shows_the_normal_form_and_the_neighbours(self) -> None:
        page = self.open("set")
        page.click("#zoom-out")
        x, y = self.find_on_map(page, "covering")
        page.click("#map", position={"x": x, "y": y})
        expect(page.locator("#details h2")).to_have_text("set/covering.lp")
        expect(page.locator("#details .form")).to_contain_text("1.00 × -1·B ≤ R")
        expect(page.locator("#details li")).to_have_text(["knapsack.lp+1 alike · 1.000", "packing.lp2.000"])
        page.click("#details li button")
        expect(page.locator("#details h2")).to_have_text("set/knapsack.lp")
        expect(page.locator("#details li").first).to_have_text("twin.lp0")

    def test_dragging_moves_the_map_and_selects_nothing(self) -> None:
        page = self.open("set")
        x, y = self.find_on_map(page, "packing")
        box = page.locator("#map").bounding_box()
        assert box
        page.mouse.move(box["x"] + x, box["y"] + y)
        page.mouse.down()
        page.mouse.move(box["x"] + x, box["y"] + y + 20, steps=4)
        page.mouse.up()
        self.assertAlmostEqual(self.find_on_map(page, "packing")[1], y + 20, delta=2)
        expect(page.locator("#details h2")).to_have_count(0)

    def test_the_heat_map_is_in_cluster_order(self) -> None:
        page = self.open("set")
        for y, name in [(40, "knapsack"), (340, "packing")]:
            page.click("#heat", position={"x": 40, "y": y})
            expect(page.locator("#details h2")).to_have_text(f"set/{name}.lp")
        expect(page.locator("#tooltip")).to_contain_text("distance about 2")

    def test_search_takes_words_in_any_case_and_pages_long_lists(self) -> None:
        for number in range(120):
            self.write(f"Copy {number}.lp", ROWS["packing"])
        page = self.open("set")
        page.fill("#search", "cOPY")
        expect(page.locator("#results p")).to_have_text("120 instances found")
        page.click("#results >> text=Show more")
        expect(page.locator("#results li")).to_have_count(120)
        page.fill("#search", "119 copy")
        page.press("#search", "Enter")
        expect(page.locator("#details h2")).to_have_text("set/Copy 119.lp")
        expect(page.locator("#details li").first).to_contain_text("a copy")

    def test_names_and_labels_stay_text(self) -> None:
        self.write(HOSTILE_NAME, "x - y <= 0")
        with (self.folder / "labels.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([["file", "class"], [f"set/{HOSTILE_NAME}", HOSTILE_LABEL]])
        page = self.open("set", "--labels", "labels.csv")
        expect(page.locator("#legend bdi")).to_have_text([HOSTILE_LABEL, "no label"])
        page.click("#legend button")
        page.click("#results button")
        expect(page.locator("#details h2")).to_have_text(f"set/{HOSTILE_NAME}")
        expect(page.locator("img")).to_have_count(0)
        page.click("#by-cluster")
        expect(page.locator("#legend bdi").first).to_have_text("Cluster 1")

    def test_the_coordinates_and_the_pictures_can_be_saved(self) -> None:
        page = self.open("set", "--coordinates", "map.csv")
        starts = {"coordinates": (self.folder / "map.csv").read_bytes(), "map": b"\x89PNG", "heat": b"\x89PNG"}
        for button, start in starts.items():
            with page.expect_download() as download:
                page.click(f"#save-{button}")
            self.assertTrue(Path(download.value.path()).read_bytes().startswith(start))

    def test_one_point_or_two_can_be_clicked(self) -> None:
        for others in [[], ["set/twin.lp"], ["set/packing.lp"]]:
            page = self.open("set/knapsack.lp", *others)
            x, y = self.find_on_map(page, "knapsack")
            page.click("#map", position={"x": x, "y": y})
            expect(page.locator("#details h2")).to_have_text("set/knapsack.lp")


if __name__ == "__main__":
    Report.binary = Path(sys.argv.pop(1)).resolve()
    with sync_playwright() as playwright:
        Report.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        unittest.main()
