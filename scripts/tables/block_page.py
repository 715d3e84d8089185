"""Print docs/blocks.md, from the families and the hooks that sim/blocks gives each of them."""

import re
from pathlib import Path

from families import family_of
from model import Block, is_among, load_blocks

RULES = Path(__file__).resolve().parents[2] / "sim/blocks"
# What a block does in the game and not in simctl. Each is named in a run when it would have acted.
LACKS = {
    "brewing": "brewing_stand",
    "cooking": "#campfires",
    "joining when powered": "#wooden_shelves",
    "hatching": "frogspawn",
    "building a golem": "carved_pumpkin jack_o_lantern",
    "use with an item": "#cauldrons #beehives cake #candle_cakes",
    "boats on it": "bubble_column",
    "erupting": "potent_sulfur",
    "bone meal": "bamboo* *dripleaf* sea_pickle glow_lichen bush red_shrub firefly_bush *_dry_grass pitcher_crop"
    " netherrack pale_moss_carpet pale_hanging_moss water",
    "trampling": "farmland",
}
HEAD = """# Blocks

`scripts/tables/block_page.py` writes this page. A family's rules are in `sim/blocks`, and its hooks
are described in `sim/level/rules.h`; a hook may do nothing for some members. Any block that holds
water also schedules its flow. Every block that takes random ticks has its rule in `sim/blocks/growth`.

What is listed as unsupported is named in a run when it would have acted.

| Block | Family | Hooks | Unsupported |
|---|---|---|---|"""


def hooks_by_family() -> dict[str, list[tuple[str, str]]]:
    source = "".join(path.read_text(encoding="utf-8") for path in sorted(RULES.rglob("*.c")))
    tables = re.findall(r"const sc_block_rules sc_(\w+)_rules = \{(.*?)\};", source, re.DOTALL)
    return {family: re.findall(r"\.(\w+) =\s+(\w+)", body) for family, body in tables}


def row(block: Block, hooks: list[tuple[str, str]]) -> str:
    family = family_of(block)
    if family == "unmodelled":
        return f"| {block.name} | | | **everything** |"
    names = [
        hook
        for hook, value in hooks
        if value not in ("true", "sc_open_screen") and hook != "watched_side"
    ]
    lacks = [what for what, among in LACKS.items() if is_among(block.name, among)]
    lacks += ["use"] * (("use", "sc_open_screen") in hooks)
    return f"| {block.name} | {family} | {', '.join(names)} | {', '.join(lacks)} |"


def main() -> None:
    hooks = hooks_by_family()
    blocks = sorted(load_blocks(), key=lambda block: block.name)
    print(HEAD, *(row(block, hooks[family_of(block)]) for block in blocks), sep="\n")


if __name__ == "__main__":
    main()
