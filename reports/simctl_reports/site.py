"""The dashboard's pages."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import jinja2

from .files import name_for
from .history import MOVES, History, Key
from .markdown import summary
from .outputs import Output, resolve
from .results import ROW_VERDICTS, VERDICTS, Case, Results, Row, plural, tally, worst_of

SIGNATURE = '<meta name="generator" content="simctl-reports">'
STATE = re.compile(r"minecraft:(\w+)(?:\[(.*)\])?")
OWN_PAGE = re.compile(r"[a-z0-9-]+-[0-9a-f]{12}\.html")


def has_page(case: Case) -> bool:
    """Of any other case, its row's page says all that there is to say."""
    detail = case.detail
    return bool(case.fails or case.differences or case.reproduce or detail.chunks or detail.ticks)


def case_page(row: Row, case: Case) -> str:
    return f"cases/{name_for(row.system, row.name, case.name)}.html"


def row_page(row: Row) -> str:
    return f"rows/{name_for(row.system, row.name)}.html"


def row_link(row: Row) -> str:
    """Straight to the case, if there is no other to choose."""
    cases = [case for case in row.cases if case.fails] or row.cases
    return case_page(row, cases[0]) if len(cases) == 1 and has_page(cases[0]) else row_page(row)


def case_links(results: Results) -> dict[Key, str]:
    return {
        (row.system, row.name, case.name): case_page(row, case) if has_page(case) else row_page(row)
        for row in results.rows
        for case in row.cases
    }


def row_trail(history: History, row: Row) -> list[tuple[str, str]]:
    """The row's verdict at each of the last few commits."""
    lines = [line for key, line in history.lines.items() if key[:2] == (row.system, row.name)]
    trail = []
    for i, record in list(enumerate(history.shown))[-8:]:
        verdicts = [verdict for line in lines if (verdict := line.cells[i].verdict)]
        trail.append((record.label, worst_of(ROW_VERDICTS[VERDICTS.index(v)] for v in verdicts)))
    # The history does not say which unmeasured cases were declared, but today's results do.
    trail[-1] = (trail[-1][0], row.verdict)
    return trail


def short_number(number: float) -> str:
    for size, suffix in ((10**9, "G"), (10**6, "M")):
        if number >= size:
            return f"{number / size:.1f} {suffix}"
    return f"{number:,g}"


def gist(value: str, other: str) -> str:
    """A value in a few words: of a block state, only what tells it from the other."""
    state, other_state = STATE.fullmatch(value), STATE.fullmatch(other)
    if state and other_state:
        name, properties = state.groups("")
        others = other_state.groups("")[1].split(",")
        own = ",".join(each for each in properties.split(",") if each not in others)
        return f"{name}[{own}]" if own and name == other_state[1] else name
    return value if len(value) <= 24 else f"{value[:23]}…"


def environment(results: Results, history: History, title: str) -> jinja2.Environment:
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
        moves=MOVES,
        gist=gist,
        has_page=has_page,
        case_page=case_page,
        row_page=row_page,
        row_link=row_link,
        row_trail=lambda row: row_trail(history, row),
    )
    return templates


def pages(results: Results, history: History, title: str) -> Iterator[tuple[str, str]]:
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


def is_own_page(content: bytes) -> bool:
    return SIGNATURE.encode() in content


def site_outputs(
    folder: Path, site: Iterable[tuple[str, str]], may_overwrite: bool
) -> list[Output]:
    """A page says who wrote it. The other files are a dashboard's if the index beside them is."""
    root = resolve(folder)
    index = root / "index.html"
    has_index = index.is_file() and is_own_page(index.read_bytes())

    def output(name: str, text: str) -> Output:
        path = resolve(root / name)

        def is_same_kind(old: bytes) -> bool:
            if name.endswith(".html"):
                return is_own_page(old)
            return old == text.encode() or (has_index and path == root / name)

        return Output(folder / name, path, text, is_same_kind, may_overwrite)

    return [output(name, text) for name, text in site]


def remove_stale_pages(folder: Path, written: list[Output]) -> None:
    """Those of rows and cases that are gone. Any other file is left alone."""
    for page in {*folder.glob("rows/*"), *folder.glob("cases/*")} - {each.name for each in written}:
        if OWN_PAGE.fullmatch(page.name) and page.is_file() and is_own_page(page.read_bytes()):
            page.unlink()
