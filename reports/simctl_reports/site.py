"""Rendering the dashboard's pages from templates/, and deciding which files they may replace."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import jinja2

from .files import name_for
from .history import VERDICT_CHANGES, CaseKey, History
from .markdown import summary
from .outputs import Output, resolve
from .results import Case, Results, Row, as_row_verdict, plural, tally, worst_of

RECENT_COMMITS = 8

# templates/page.html puts this in every page, so that a dashboard's own pages can be recognised.
SIGNATURE = '<meta name="generator" content="simctl-reports">'
BLOCK_STATE = re.compile(r"minecraft:(\w+)(?:\[(.*)\])?")
# The file names that name_for gives to the pages of rows and cases.
ROW_OR_CASE_PAGE = re.compile(r"[a-z0-9-]+-[0-9a-f]{12}\.html")


def has_page(case: Case) -> bool:
    """Whether a case gets a page of its own. If not, its row's page shows all that it has."""
    detail = case.detail
    return bool(case.fails or case.differences or case.reproduce or detail.chunks or detail.ticks)


def case_page(row: Row, case: Case) -> str:
    return f"cases/{name_for(row.system, row.name, case.name)}.html"


def row_page(row: Row) -> str:
    return f"rows/{name_for(row.system, row.name)}.html"


def row_link(row: Row) -> str:
    """Returns the page that a row links to from the overview.

    That is a case's page if the row has just one failing case, or just one case at all, and that
    case has a page. Otherwise it is the row's page.
    """
    cases = [case for case in row.cases if case.fails] or row.cases
    return case_page(row, cases[0]) if len(cases) == 1 and has_page(cases[0]) else row_page(row)


def case_links(results: Results) -> dict[CaseKey, str]:
    """Returns, for each case, the page that shows it."""
    return {
        (row.system, row.name, case.name): case_page(row, case) if has_page(case) else row_page(row)
        for row in results.rows
        for case in row.cases
    }


def recent_verdicts(history: History, row: Row) -> list[tuple[str, str]]:
    """Returns the label of each of the last few commits, with the row's verdict at that commit."""
    cases = [case for key, case in history.cases.items() if key[:2] == (row.system, row.name)]
    recent = []
    for i, record in list(enumerate(history.shown))[-RECENT_COMMITS:]:
        verdicts = [verdict for case in cases if (verdict := case.commits[i].verdict)]
        recent.append((record.label, worst_of(map(as_row_verdict, verdicts))))
    # The history does not record which unmeasured cases were declared. The current results do, so
    # the row's own verdict is used for the current commit.
    recent[-1] = (history.current.label, row.verdict)
    return recent


def short_number(number: float) -> str:
    for size, suffix in ((10**9, "G"), (10**6, "M")):
        if number >= size:
            return f"{number / size:.1f} {suffix}"
    return f"{number:,g}"


def abbreviate(value: str, other: str) -> str:
    """Shortens one side of a difference for display.

    A block state keeps its name and, if `other` is the same block, only the properties that differ.
    Any other value is cut to 24 characters.
    """
    state, other_state = BLOCK_STATE.fullmatch(value), BLOCK_STATE.fullmatch(other)
    if state and other_state:
        name, properties = state.groups("")
        others = other_state.groups("")[1].split(",")
        own = ",".join(each for each in properties.split(",") if each not in others)
        return f"{name}[{own}]" if own and name == other_state[1] else name
    return value if len(value) <= 24 else f"{value[:23]}…"


def environment(results: Results, history: History, title: str) -> jinja2.Environment:
    """Returns the Jinja environment, with the filters and values that the templates use."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("simctl_reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": vars}
    templates.filters.update(
        number="{:,}".format,
        short_number=short_number,
        plural=plural,
        short_name=lambda name: name.removeprefix("minecraft:"),
        css=lambda verdict: (verdict or "absent").replace(" ", "-"),
        tally=tally,
    )
    templates.globals.update(
        title=title,
        results=results,
        history=history,
        links=case_links(results),
        verdict_changes=VERDICT_CHANGES,
        abbreviate=abbreviate,
        has_page=has_page,
        case_page=case_page,
        row_page=row_page,
        row_link=row_link,
        recent_verdicts=lambda row: recent_verdicts(history, row),
    )
    return templates


def pages(results: Results, history: History, title: str) -> Iterator[tuple[str, str]]:
    """Yields the relative path and the text of every file of the dashboard."""
    template = environment(results, history, title).get_template
    for name in ("index.html", "history.html", "speed.html"):
        yield name, template(name).render(root="")
    for row in results.rows:
        yield row_page(row), template("row.html").render(root="../", row=row)
        for case in filter(has_page, row.cases):
            yield case_page(row, case), template("case.html").render(root="../", row=row, case=case)
    for asset in (files("simctl_reports") / "assets").iterdir():
        yield f"assets/{asset.name}", asset.read_text(encoding="utf-8")
    yield "summary.md", summary(results, history)


def is_dashboard_page(content: bytes) -> bool:
    return SIGNATURE.encode() in content


def site_outputs(
    folder: Path, site: Iterable[tuple[str, str]], may_overwrite: bool
) -> list[Output]:
    """Returns the outputs for the files of a dashboard in `folder`.

    Each may replace only a file of an earlier dashboard. An HTML page is recognised by its
    SIGNATURE. The assets and the summary have none. An existing one counts as a dashboard's if it
    has the very same content, or if the folder's index.html is a dashboard's and the file is not
    reached through a symlink.
    """
    root = resolve(folder)
    index = root / "index.html"
    has_index = index.is_file() and is_dashboard_page(index.read_bytes())

    def output(name: str, text: str) -> Output:
        path = resolve(root / name)

        def is_same_kind(old: bytes) -> bool:
            if name.endswith(".html"):
                return is_dashboard_page(old)
            return old == text.encode() or (has_index and path == root / name)

        return Output(folder / name, path, text, is_same_kind, may_overwrite)

    return [output(name, text) for name, text in site]


def remove_stale_pages(folder: Path, written: list[Output]) -> None:
    """Removes the pages of rows and cases that no longer exist. Any other file is left alone."""
    for page in {*folder.glob("rows/*"), *folder.glob("cases/*")} - {each.name for each in written}:
        if (
            ROW_OR_CASE_PAGE.fullmatch(page.name)
            and page.is_file()
            and is_dashboard_page(page.read_bytes())
        ):
            page.unlink()
