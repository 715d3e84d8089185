"""The `map` that simctl puts in a case's JSON."""

import pytest
from report_support import record
from support import result, simctl


def expanded(section, side):
    """Decodes one side of a section into the name of each block's state."""
    runs = section[side]
    return [
        section["palette"][index]
        for index, length in zip(runs[::2], runs[1::2], strict=True)
        for _ in range(length)
    ]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    return (
        record(folder / "expected.run", "setblock -3 -20 5 stone"),
        record(
            folder / "actual.run",
            "setblock -3 -20 5 gold_block",
            "fill 16 -64 16 16 319 16 glass",
            "fill 17 100 16 20 100 16 glass",
            "fill 0 0 0 0 100 0 glass",
        ),
    )


def test_the_map_accounts_for_every_block_and_keeps_the_sections_that_matter(runs):
    case = result("diff", *runs, "--threads", "1", code=1)["cases"][0]
    chunks = {tuple(chunk["chunk"]): chunk for chunk in case["map"]["chunks"]}
    counts = {count["unit"]: count for count in case["counts"]}
    assert len(chunks) == counts["chunks"]["compared"]
    differing = {
        place: sum(section["differ"] for section in chunk["sections"])
        for place, chunk in chunks.items()
        if "blocks" in chunk.get("layers", [])
    }
    assert differing == {(-1, 0): 1, (0, 0): 101, (1, 1): 388}
    assert sum(differing.values()) == counts["blocks"]["differ"]
    assert "heightmaps" in chunks[1, 1]["layers"]

    sections = case["map"]["sections"]
    places = [(*section["chunk"], section["y"]) for section in sections]
    assert places[:3] == [(-1, 0, -2), (1, 1, 6), (0, 0, 0)]
    assert len(places) == len(set(places)) == 24
    index = (-20 & 15) * 256 + 5 * 16 + (-3 & 15)
    for side, block in (("expected", "stone"), ("actual", "gold_block")):
        blocks = ["minecraft:air"] * 4096
        blocks[index] = f"minecraft:{block}"
        assert expanded(sections[0], side) == blocks

    assert result("diff", *runs, "--threads", "5", code=1)["cases"][0]["map"] == case["map"]


def test_digests_give_a_map_with_no_blocks_and_a_match_gives_none(runs, tmp_path):
    digests = tmp_path / "digests"
    digests.write_text(simctl("digest", runs[0]).stdout)
    found = result("diff", digests, runs[1], "--layers", "blocks", code=1)["cases"][0]["map"]
    assert [each["chunk"] for each in found["chunks"] if "layers" in each] == [
        [-1, 0],
        [0, 0],
        [1, 1],
    ]
    assert found["sections"] == []
    assert "map" not in result("diff", digests, runs[0])["cases"][0]
