"""Block entities from an old build work as they did in their own version."""

import nbtlib
from support import query

BUILD = """{DataVersion: 2586, size: [5, 1, 2], entities: [],
palette: [
  {Name: "minecraft:shulker_box"},
  {Name: "minecraft:lectern", Properties: {has_book: "true"}},
  {Name: "minecraft:furnace", Properties: {lit: "true"}}],
blocks: [
  {pos: [0, 0, 0], state: 0, nbt: {id: "minecraft:shulker_box", Items: [
    {Slot: 0b, id: "minecraft:grass_path", Count: 5b}]}},
  {pos: [2, 0, 0], state: 1, nbt: {id: "minecraft:lectern", Page: 1, Book: {
    id: "minecraft:writable_book", Count: 1b, tag: {pages: ["a", "b", "c"]}}}},
  {pos: [4, 0, 0], state: 2, nbt: {id: "minecraft:furnace",
    BurnTime: 50s, CookTime: 190s, CookTimeTotal: 200s, Items: [
    {Slot: 0b, id: "minecraft:sand", Count: 1b}]}},
  {pos: [0, 0, 1], state: 0, nbt: {id: "minecraft:shulker_box", Items: [
    {Slot: 0b, id: "minecraft:red_shulker_box", Count: 1b, tag: {BlockEntityTag: {Items: [
      {Slot: 3b, id: "minecraft:stone", Count: 7b}]}}}]}}]}"""
GLASS = {"type": "smelting", "ingredient": "sand", "result": {"id": "glass"}, "cookingtime": 200}


def test_boxes_keep_their_items_a_lectern_its_page_and_a_furnace_its_fire(play, data, tmp_path):
    nbtlib.File(nbtlib.parse_nbt(BUILD)).save(tmp_path / "old.nbt", gzipped=True)
    play(
        "fill 0 63 0 4 63 2 stone",
        {"build": "old.nbt", "at": [0, 64, 0], "placement": "loaded"},
        query('data get block 0 64 0 Items[{id:"minecraft:dirt_path"}].count', 5),
        query('data get block 0 64 1 Items[0].components."minecraft:container"[0].item.count', 7),
        "setblock 2 64 1 comparator[facing=north]",
        "setblock 2 65 1 stone",
        12,
        query("data get block 2 64 1 OutputSignal", 8),
        query('data get block 4 64 0 Items[{id:"minecraft:glass"}].count', 1),
        options=data({"recipe/glass": GLASS}),
    )
