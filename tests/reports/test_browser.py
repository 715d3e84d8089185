"""The dashboard as it is used: opened from disk, in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from report_support import HOSTILE, build, case, ratio, record, report, write_results
from support import ROOT, result, simctl

BROWSERS = (os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="not measured: there is no Chromium")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    """A page with the Content Security Policy off, so that only escaping can stop a script."""
    yield from watched_page(browser, bypass_csp=True)


@pytest.fixture
def strict_page(browser):
    """A page with the Content Security Policy on, as a user's browser has it."""
    yield from watched_page(browser)


def watched_page(browser, **options):
    """Yields a page, and fails on any script error, console message or network request in it."""
    page, problems = browser.new_page(**options), []

    def note_network_request(request):
        if not request.url.startswith("file:"):
            problems.append(request.url)

    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", note_network_request)
    yield page
    page.close()
    assert not problems


@pytest.fixture(scope="module")
def real_results(tmp_path_factory):
    """Result files from simctl itself: a diff that fails, and a replay with its timeline."""
    folder = tmp_path_factory.mktemp("real")
    floor = "fill -8 63 -8 8 63 8 stone"
    good = record(folder / "good.run", floor, 3, "setblock -3 64 5 oak_log[axis=x]", 5)
    bad = record(
        folder / "bad.run",
        floor,
        3,
        "setblock -3 64 5 oak_log[axis=z]",
        2,
        "setblock 20 -5 21 gold_block",
        "setblock 22 -4 21 gold_block",
        3,
    )
    piston = ROOT / "docs/examples/piston.jsonl"
    return {
        "blocks/logs.json": result("diff", good, bad, code=1),
        "redstone/piston.json": result("replay", piston, "-o", folder / "piston.run"),
        "redstone/piston.digests": simctl("digest", folder / "piston.run").stdout,
    }


@pytest.fixture(scope="module")
def index_url(real_results, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    return (
        build(write_results(folder / "results", real_results), folder / "site") / "index.html"
    ).as_uri()


def expect_block(page, position, expected, actual):
    expect(page.locator("#block")).to_have_text(f"Block {position}")
    expect(page.locator("#expected-state")).to_have_text(f"minecraft:{expected}")
    expect(page.locator("#actual-state")).to_have_text(f"minecraft:{actual}")


def test_a_click_on_a_red_row_leads_to_the_block(strict_page, index_url):
    page = strict_page
    page.goto(index_url)
    expect(page.locator("h1")).to_have_text("1 of 2 rows fails")
    expect(page.locator(".row.red .first code")).to_have_text(
        ["oak_log[axis=x]", "oak_log[axis=z]"]
    )
    page.click(".row.red .name")
    expect_block(page, "-3, 64, 5", "oak_log[axis=x]", "oak_log[axis=z]")
    expect(page.locator("#actual-state mark")).to_have_text("axis=z")
    expect(page.locator("#section")).to_have_text("Section 4 of chunk -1, 0")
    expect(page.locator("#tick")).to_have_text("Tick 3")
    expect(page.locator("#changes .changed")).to_contain_text("-3, 64, 5")


def test_the_map_opens_down_to_any_block(page, index_url):
    page.goto(index_url)
    page.click(".row.red .first")
    page.locator("#map .chunk", has_text="Chunk 1, 1: 2 blocks").click()
    expect_block(page, "20, -5, 21", "air", "gold_block")
    expect(page.locator("#actual .changed")).to_have_count(1)
    page.click("#next-block")
    expect_block(page, "22, -4, 21", "air", "gold_block")

    page.get_by_role("button", name="z = 21", exact=True).click()
    cells = page.locator("#actual .changed")
    places = cells.evaluate_all(
        "all => all.map(cell => [cell.x, cell.y].map(v => v.baseVal.value))"
    )
    assert places == [[6, 3], [4, 4]]
    cells.last.click()
    page.locator("#actual").press("ArrowUp")
    expect_block(page, "20, -4, 21", "air", "air")
    expect(page.locator("#block-verdict")).to_have_text("match")

    page.reload()
    expect_block(page, "20, -4, 21", "air", "air")


def test_a_replay_has_a_timeline(page, index_url):
    page.goto(index_url)
    page.click(".row.green .name")
    expect(page.locator("#changes")).to_contain_text("lever[face=floor,facing=south,powered=true]")
    page.locator(".tick", has=page.get_by_text("Tick 7", exact=True)).click()
    page.click("#earlier")
    expect(page.locator("#tick")).to_have_text("Tick 6")


def with_html_injected(value, key=""):
    """Adds hostile HTML to every string in some JSON, except verdicts, which are fixed words."""
    if isinstance(value, dict):
        return {name: with_html_injected(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [with_html_injected(each, key) for each in value]
    return value + HOSTILE if isinstance(value, str) and key != "verdict" else value


def test_html_in_a_result_stays_text(page, real_results, tmp_path):
    differing = {
        **real_results["blocks/logs.json"]["cases"][0],
        "name": "",
        "row": "",
        "reason": "",
    }
    suite = report(
        differing,
        case("other", row="", notes=[""]),
        rows=[{"name": "", "system": "", "verdict": "red", "tags": [""], "evidence": [""]}],
        run={"simctl": "", "game": "", "commit": "", "subject": ""},
    )
    files = {
        "suite.json": with_html_injected(suite),
        "bench.json": {HOSTILE: ratio(2, peer=HOSTILE)},
    }
    results = write_results(tmp_path / "results", files)
    options = ("--history", tmp_path / "history", "--title", HOSTILE)
    build(results, tmp_path / "site", *options, "--commit", f"{HOSTILE}!")
    site = build(results, tmp_path / "site", *options)
    pages = sorted(site.rglob("*.html"))
    assert len(pages) == 5
    for path in pages:
        page.goto(path.as_uri())
        assert HOSTILE in page.inner_text("main")
        assert page.locator("img[onerror], script:not([src], #data)").count() == 0
        assert page.evaluate("window.hit") is None
        if path.parent.name == "cases":
            expect(page.locator("#case")).to_have_text(HOSTILE)
            expect(page.locator("#actual-state")).to_contain_text(HOSTILE)


def test_the_grid_counts_fixed_and_regressed_apart(page, tmp_path):
    commits = {"a": ("match", "differs"), "b": ("differs", "match"), "c": ("match", "match")}
    for i, (commit, (door, lamp)) in enumerate(commits.items()):
        files = {
            "row.json": report(case("door", door), case("lamp", lamp)),
            "bench.json": {"terrain": ratio(1 + i)},
        }
        results = write_results(tmp_path / "results", files)
        site = build(results, tmp_path / "site", "--history", tmp_path / "past", "--commit", commit)
    page.goto((site / "index.html").as_uri())
    expect(page.locator("#moves span")).to_have_text(["0 regressed", "1 fixed"])
    page.click("#moves")
    expect(page.locator("#grid thead code")).to_have_text(["a", "b", "c"])
    expect(page.locator(".total.regressed td")).to_have_text(["", "1", ""])
    expect(page.locator(".total.fixed td")).to_have_text(["", "1", "1"])
    expect(page.locator(".case", has_text="door").locator("td")).to_have_text(["", "▼", "▲"])
    page.get_by_role("link", name="Speed").click()
    expect(page.locator(".chart figcaption")).to_contain_text("1.50 times faster")
    heights = page.locator(".point circle").evaluate_all(
        "all => all.map(c => c.getAttribute('cy'))"
    )
    assert heights == ["75.0%", "50.0%", "25.0%"]


def test_failures_come_first_and_unmeasured_differences_are_masked(page, tmp_path):
    def blocks(differ):
        return [{"unit": "blocks", "compared": 10, "differ": differ, "masked": 0}]

    skipped = case("b", "not measured", counts=blocks(4), declared=True)
    matching = report(case("a", counts=blocks(0)), skipped)
    files = {"air/sound.json": matching, "water/broken.json": report(case("c", "differs"))}
    site = build(write_results(tmp_path / "in", files), tmp_path / "site")
    page.goto((site / "index.html").as_uri())
    expect(page.locator(".system h2")).to_have_text(["water", "air"])
    expect(page.locator(".row.green")).to_contain_text("1 not measured · 10 blocks, 10 masked")
