"""What each version of the game has of the tables, and how it numbers its block states.

The tables hold the union of all versions. sim/data/tables/games has a file for each version but
26.2. That of an older one says what it `lacks`, which blocks have `moved` (each names the one that
it follows), and which `rows` and items' `components` differ.
"""

from dataclasses import replace
from functools import cache
from typing import Any

from additions import added_rows, entries, stored
from model import Block, load_blocks

# In the order of sc_game_id.
GAMES = ["1.21.11", "26.1", "26.2", "26.3"]
NO_WIRE_ID = 0xFFFF


def changes(game: str) -> dict[str, Any]:
    return {} if game == "26.2" else stored(f"games/{game}")


@cache
def lacks(game: str, kind: str) -> frozenset[str]:
    """The blocks, items, entities or values of properties that came later."""
    newest = () if game == "26.3" else added_rows(kind)
    return frozenset([*changes(game).get("lacks", {}).get(kind, []), *newest])


def first_game(kind: str, name: str) -> int:
    return next(index for index, game in enumerate(GAMES) if name not in lacks(game, kind))


def block_order(game: str) -> list[str]:
    order = [name for name in stored("blocks") if name not in lacks(game, "blocks")]
    for name, before in changes(game).get("moved", {}).items():
        order.remove(name)
        order.insert(order.index(before) + 1, name)
    # Blocks that follow the same one keep the order in which they are described.
    for name, entry in reversed(entries("blocks").items()):
        if name not in lacks(game, "blocks"):
            order.insert(order.index(entry["after"]) + 1, name)
    return order


def wire_ids(game: str) -> list[int]:
    """For each state of the union, the version's own id for it."""
    blocks = {block.name: block for block in load_blocks()}
    present = (
        blocks[name].first_state + index
        for name in block_order(game)
        for index, state in enumerate(blocks[name].states)
        if not any(
            f"{name}[{key}={value}]" in lacks(game, "values") for key, value in state.items()
        )
    )
    ids = {state: wire_id for wire_id, state in enumerate(present)}
    count = sum(len(block.states) for block in blocks.values())
    return [ids.get(state, NO_WIRE_ID) for state in range(count)]


def block_in(game: str, block: Block) -> Block:
    """The block with the traits that it has in that version."""
    differences = changes(game).get("rows", {}).get(block.name)
    return replace(block, row=block.row | differences) if differences else block
