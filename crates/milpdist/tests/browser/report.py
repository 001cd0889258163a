"""Tests the report's page in a headless browser.

    pip install selenium pillow
    python crates/milpdist/tests/browser/report.py target/release/milpdist chromium

The browser is `chromium`, which needs chromedriver on the PATH, or `firefox`, which needs geckodriver.
"""

import io
import itertools
import json
import math
import re
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from browser import Browser, Place, wait_for
from pages import HOSTILE_LABEL, HOSTILE_NAME, Pages
from PIL import Image, ImageChops, ImageColor, ImageFilter
from selenium.webdriver import Keys

CHOSEN = (0xE0, 0x26, 0x3C)
NAME = "#details h2"
page: Browser
pages: Pages


def centre_of(picture: Image.Image, color: tuple[int, ...], thickness: int = 1) -> Place | None:
    """The middle of the pixels of just this colour, in patches that are at least so thick."""
    red, green, blue = ImageChops.difference(picture, Image.new("RGB", picture.size, color)).split()
    mask = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: 255 * (level == 0))
    box = (mask.filter(ImageFilter.MinFilter(thickness)) if thickness > 1 else mask).getbbox()
    return box and ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)


def colors(selector: str) -> list[tuple[int, ...]]:
    script = "return [...document.querySelectorAll(arguments[0] + ' .swatch')].map((e) => e.style.backgroundColor)"
    return [ImageColor.getrgb(color) for color in page.run(script, selector)]


def disc_of(name: str) -> Place:
    """Searches for one instance, which leaves only its disc in colour."""
    page.search(name)
    (color,) = colors("#results")
    place = centre_of(page.picture("#map"), color, thickness=5)
    assert place, f"{name} is not in view"
    return place


def drawing(button: str) -> ElementTree.Element:
    return ElementTree.fromstring(page.save(button))


def words(svg: ElementTree.Element) -> list[str]:
    return [text.text or "" for text in svg.findall("{*}text") if text.get("fill") != "none"]


def key_of(svg: ElementTree.Element) -> dict[str, tuple[int, ...]]:
    """Each name that follows a small square, with that square's colour."""
    return {
        name.text or "": ImageColor.getrgb(square.attrib["fill"])
        for square, name in itertools.pairwise(svg)
        if square.get("width") == square.get("height") == "9"
    }


class Test(unittest.TestCase):
    def tearDown(self) -> None:
        self.assertEqual(page.run("return faults"), [])


class Figures(Test):
    def test_saved_figures_have_a_key_and_a_scale_and_no_mark_of_the_choice(self) -> None:
        page.open(pages.library + "#color=label&instance=library/c03/m1.lp")
        legend = dict(zip(page.texts("#legend bdi"), colors("#legend"), strict=True))
        for name, title in [("map", r"distance [\d.]+"), ("heat", "distance")]:
            svg = drawing(f"{name}-svg")
            self.assertEqual(key_of(svg), legend)
            self.assertTrue(any(re.fullmatch(title, text) for text in words(svg)))
            self.assertNotIn(b"#e0263c", ElementTree.tostring(svg))
            png = Image.open(io.BytesIO(page.save(f"{name}-png"))).convert("RGB")
            self.assertEqual(png.size, (4 * int(svg.attrib["width"]), 4 * int(svg.attrib["height"])))
            self.assertIsNone(centre_of(png, CHOSEN))
            foot = png.crop((0, png.height - 100, png.width, png.height))
            self.assertIsNotNone(centre_of(foot, legend["c39"]))
        self.assertEqual(page.save("map-csv"), (pages.folder / "library.csv").read_bytes())

    def test_each_tag_has_its_groups_hue_and_a_line_to_one_of_its_discs(self) -> None:
        page.open(pages.library)
        svg = drawing("map-svg")
        key = key_of(svg)
        lines = [line for line in svg.findall("{*}polyline") if line.get("stroke-width") == "0.8"]
        tags = [text for text in svg.findall("{*}text[@font-weight][@text-anchor]") if text.get("fill") != "none"]
        self.assertCountEqual([tag.text for tag in tags], key)
        for line, tag in zip(lines, tags, strict=True):
            color, ink = key[tag.text or ""], ImageColor.getrgb(tag.attrib["fill"])
            self.assertLess(math.dist([part / max(color) for part in color], [part / max(ink) for part in ink]), 0.03)
            start, end = ([float(part) for part in place.split(",")] for place in line.attrib["points"].split())
            own = [disc for disc in svg.findall("{*}circle") if ImageColor.getrgb(disc.attrib["fill"]) == color]
            gaps = [math.dist(start, [float(d.attrib[at]) for at in ("cx", "cy")]) - float(d.attrib["r"]) for d in own]
            self.assertLessEqual(min(gaps), 0)
            self.assertLess(math.dist(end, [float(tag.attrib["x"]), float(tag.attrib["y"])]), 16)

    def test_every_cluster_is_numbered_and_has_a_colour_of_its_own(self) -> None:
        page.open(pages.library)
        numbers = [text.text for text in drawing("heat-svg").findall("{*}text[@font-size='10']")]
        self.assertEqual(set(numbers), {str(number) for number in range(1, 32)})
        self.assertGreater(min(math.dist(*pair) for pair in itertools.combinations(colors("#legend"), 2)), 35)

    def test_a_cell_gives_its_true_distance_and_a_click_takes_what_the_tooltip_names(self) -> None:
        page.open(pages.library)
        members = map(json.loads, pages.run("cluster", "library", "-k", "31", "--format", "json").splitlines())
        clusters = {member["file"]: member["cluster"] for member in members}
        for place in [(60, 12), (60, 13), (60, 14), (61, 101), (130, 102), (250, 203), (200, 304)]:
            page.point("#heat", place, press=False)
            *sides, distance = page.texts("#tooltip div")
            row, column = (f"library/{side.split(',')[0]}" for side in sides)
            self.assertEqual([int(side.split()[-1]) for side in sides], [clusters[row], clusters[column]])
            exact = float(pages.run("distance", row, column))
            self.assertAlmostEqual(float(distance.removeprefix("distance ")), exact, delta=exact / 200)
            page.point("#heat", place)
            self.assertEqual(page.text(NAME), row)

    def test_a_close_pair_is_not_shown_as_zero(self) -> None:
        page.open(pages.library + "#instance=library/c00/m28.lp&column=library/c00/m29.lp")
        exact = float(pages.run("distance", "library/c00/m28.lp", "library/c00/m29.lp"))
        self.assertLess(exact, 0.01)
        self.assertIn(f"distance {exact:#.3g} to c00/m29.lp", page.text("#details dl"))

    def test_a_click_takes_the_disc_in_colour_and_not_a_grey_one_beneath(self) -> None:
        page.open(pages.library)
        for name in ["c00/m14.lp", "c05/m20.lp"]:
            x, y = disc_of(name)
            page.point("#map", (x + 2, y + 2))
            self.assertEqual(page.text(NAME), f"library/{name}")

    def test_one_point_or_two_can_be_clicked(self) -> None:
        for others in [[], ["twin"], ["packing"]]:
            page.open(pages.few("knapsack", *others))
            page.point("#map", disc_of("knapsack"))
            self.assertTrue(page.text(NAME).endswith("/knapsack.lp"))

    def test_a_mouse_or_a_finger_drags_a_zoomed_map_and_chooses_nothing(self) -> None:
        for kind in ["mouse", "touch"]:
            page.open(pages.few("knapsack") + "#view=0_0_2", 390, 600)
            x, y = disc_of("knapsack")
            page.point("#map", (x, y), (x, y - 20), (x, y - 40), (x, y - 60), kind=kind)
            self.assertAlmostEqual(disc_of("knapsack")[1], y - 60, delta=2)
            self.assertEqual(page.text(NAME), "")

    def test_two_fingers_zoom_the_map(self) -> None:
        page.open(pages.small, 390, 700)
        page.pinch("#map", 30, 90)
        wait_for(lambda: "view=" in page.driver.current_url)
        self.assertAlmostEqual(float(page.driver.current_url.rsplit("_", 1)[1]), 3, delta=0.2)

    def test_a_tap_on_a_cell_shows_the_pair(self) -> None:
        page.open(pages.small, 390, 700)
        page.point("#heat", (40, 320), kind="touch")
        wait_for(lambda: page.text(NAME))
        self.assertEqual(page.text(NAME), "small/packing.lp")
        self.assertIn("distance 2.000 to knapsack.lp in cluster 1", page.text("#details dl"))
        self.assertTrue(page.is_seen("#details dl"))


class State(Test):
    def test_back_and_a_reload_restore_the_choice_and_it_can_be_cleared(self) -> None:
        page.open(pages.small)
        page.search("covering", Keys.ENTER)
        self.assertEqual(page.texts("#details li"), ["knapsack.lp and 1 twin 1.000", "packing.lp 2.000"])
        self.assertIn("Twins have one structure", page.text("#details"))
        self.assertIn("1.00 × -1·B ≤ R", page.text("#details .form"))
        page.click("#details li button")
        page.driver.refresh()
        page.await_page()
        self.assertEqual((page.text(NAME), page.text("#found")), ("small/knapsack.lp", "1 instance found"))
        page.driver.back()
        wait_for(lambda: page.text(NAME) == "small/covering.lp")
        self.assertIsNotNone(centre_of(page.picture("#map"), CHOSEN))
        page.click("#details header button")
        self.assertIsNone(centre_of(page.picture("#map"), CHOSEN))

    def test_an_address_that_makes_no_sense_gives_the_first_view(self) -> None:
        page.open(pages.small + "#instance=gone&view=1_x&color=label&pick=%ff&column=small/twin.lp")
        self.assertEqual((page.text("h1"), page.text(NAME)), ("4 instances in 2 clusters", ""))
        self.assertIn("stress 0.000", page.text("#map-caption"))

    def test_a_zoomed_map_moves_to_what_is_found_and_the_arrows_pan_it(self) -> None:
        page.open(pages.small + "#view=0_0_64")
        page.search("packing", Keys.ENTER, Keys.ESCAPE)
        x, y = disc_of("packing")
        page.one("#map").send_keys(Keys.ARROW_LEFT)
        self.assertLess(math.dist(disc_of("packing"), (x + page.one("#map").size["width"] / 8, y)), 2)

    def test_a_pick_and_a_search_outlast_a_change_of_colours(self) -> None:
        page.open(pages.library + "#color=label")
        page.click("#legend button")
        page.search("m2")
        page.click("#by-cluster")
        self.assertEqual(page.text("#found"), "11 instances in c00")
        key = key_of(drawing("map-svg"))
        self.assertEqual(set(key.values()) - {key["others"]}, set(colors("#results")))
        self.assertLess(set(colors("#results")), set(colors("#legend")))

    def test_the_search_leaves_out_the_common_folder_but_takes_a_whole_path(self) -> None:
        page.open(pages.library)
        for typed, found in [("ibr", "0 instances"), ("library/c07/m29.lp", "1 instance"), ("M29 C0", "10 instances")]:
            page.search(typed)
            self.assertEqual(page.text("#found"), f"{found} found")
        page.search("c01/m2", Keys.ENTER)
        self.assertEqual(page.text(NAME), "library/c01/m2.lp")


class Layout(Test):
    def test_in_any_window_the_focus_and_the_details_are_in_view_and_nothing_is_cut_off(self) -> None:
        for width in [1280, 700, 390, 320]:
            page.open(pages.library, width, 640)
            edge = "Math.max(...[...document.querySelectorAll('body *')].map((e) => e.getBoundingClientRect().right))"
            self.assertLessEqual(page.run(f"return {edge}"), page.run("return document.documentElement.clientWidth"))
            page.run(
                """addEventListener("keyup", () => {
                  const { left, right, top, bottom } = document.activeElement.getBoundingClientRect();
                  const middle = (Math.max(0, top) + Math.min(innerHeight, bottom)) / 2;
                  const seen = document.elementFromPoint((left + right) / 2, middle);
                  if (!document.activeElement.contains(seen)) faults.push(document.activeElement.outerHTML);
                })"""
            )
            page.press(Keys.TAB * 52)
            self.assertEqual(page.run("return faults"), [])
            page.click("article:last-child > p:last-of-type button")
            self.assertTrue(page.is_seen(NAME) and page.is_seen("#details dl"))

    def test_the_keyboard_starts_at_the_search_and_keeps_its_place(self) -> None:
        page.open(pages.library)
        page.press(Keys.TAB)
        self.assertEqual(page.focus(), "search")
        page.one("#legend button").send_keys(Keys.ENTER)
        self.assertTrue(page.focus().startswith("Cluster 1") and page.text("#found").endswith("in Cluster 1"))
        page.one("#heat").send_keys(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_RIGHT)
        self.assertIn("Pair", page.text("#details dl"))
        page.one("#details li button").send_keys(Keys.ENTER)
        self.assertEqual(page.focus(), "details")

    def test_all_that_is_cut_short_opens_and_no_list_scrolls_by_itself(self) -> None:
        page.open(pages.merged)
        self.assertEqual(page.text("article .series + .more"), "and 37 more…")
        page.click("article .series + .more")
        self.assertEqual(len(page.texts("article .series > *")), 40)
        page.click("article .form + .more")
        self.assertEqual(page.text("article .more"), "")
        page.search("c00/m1.lp", Keys.ENTER)
        # A box that clips or scrolls would also be clipped on paper.
        clipping = "[...document.querySelectorAll('main *, aside *')].filter((e) => !e.matches('input, canvas'))"
        self.assertEqual(page.run(f"return {clipping}.filter((e) => getComputedStyle(e).overflow != 'visible')"), [])


class Contents(Test):
    def test_names_and_labels_stay_text_in_the_page_the_address_and_the_drawing(self) -> None:
        page.open(pages.hostile)
        page.click("#legend button")
        page.click("#results button")
        page.driver.refresh()
        page.await_page()
        self.assertEqual(page.text(NAME), f"hostile/{HOSTILE_NAME}")
        self.assertEqual(page.texts("#legend bdi"), [HOSTILE_LABEL, "no label"])
        self.assertNotRegex(page.driver.current_url, "[<>\"' ]")
        self.assertEqual(page.run("return document.images.length"), 0)
        svg = drawing("map-svg")
        self.assertIn(HOSTILE_LABEL.replace("\x01", "\ufffd"), key_of(svg))
        self.assertEqual(svg.findall(".//{*}script"), [])

    def test_copies_possible_copies_and_edited_copies_are_told_apart(self) -> None:
        page.open(pages.duplicates)
        headings = ["Copies: 1 group", "Possible copies: 1 pair", "Edited copies: 1 pair"]
        self.assertEqual(page.texts("#duplicates h3"), headings)
        self.assertRegex(page.text("#edited li"), r"child.lp.*parent.lp about \d\d% in common")
        for name, sections in [
            ("119 cOPY", ["Copies (219)", "Twins, of the same structure (1)"]),
            ("again", ["Possible copies (1)"]),
            ("parent", ["Edited copies (1)"]),
        ]:
            page.search(name, Keys.ENTER)
            self.assertEqual(page.texts("#details h3")[: len(sections)], sections)
        page.search("copy")
        page.click("#results .more")
        self.assertEqual((len(page.texts("#results li")), page.text("#results .more")), (206, "and 14 more…"))

    def test_a_large_set_cuts_a_long_form_short_and_says_so(self) -> None:
        page.open(pages.long_form + "#instance=long/form.lp")
        while page.text("#details .form + .more"):
            page.click("#details .form + .more")
        lines = page.texts("#details .form tr")
        self.assertEqual((len(lines), lines[-1]), (503, "and 55 more, which `milpdist show` prints"))

    def test_a_hundred_thousand_instances_can_be_searched_clicked_and_saved(self) -> None:
        page.open(pages.huge)
        for part in ["#summary", "#map-caption", "#clusters-caption"]:
            self.assertIn("estimated", page.text(part).lower())
        self.assertLess(page.run("return document.querySelectorAll('*').length"), 3000)
        self.assertLess(len(page.save("map-svg")), 3e6)
        page.point("#map", disc_of("n77777"))
        self.assertEqual(page.text(NAME), "huge/n77777.lp")
        page.point("#heat", (100, 200), press=False)
        row, _, distance = page.texts("#tooltip div")
        self.assertRegex(f"{row}; {distance}", r"and 14[12] more, clusters? .*; estimated mean distance \d")
        page.point("#heat", (100, 200))
        self.assertEqual(page.text(NAME), f"huge/{row.split()[0]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as downloads:
        pages = Pages(Path(sys.argv.pop(1)).resolve(), Path(folder))
        page = Browser(sys.argv.pop(1), Path(downloads))
        with page.driver:
            unittest.main()
