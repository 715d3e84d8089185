"""Random generators whose seeds are known, and the rules that draw from them."""

from support import query, refusal, result, simctl, write_session

DROP = "setblock {} 64 0 air destroy"


def count(selector, number=1):
    return query(f"execute if entity @e[{selector}]", number)


def printed(tmp_path, scenario):
    (tmp_path / "scenario.txt").write_text(scenario)
    return simctl("replay", tmp_path / "scenario.txt", "--game=26.3").stdout.splitlines()


def test_a_session_seeds_the_level(play):
    # The first double of java.util.Random(0) is 0.730967787376657, and places the drop along x.
    play(
        "setblock 0 64 0 stone",
        {"seed": "0"},
        DROP.format(0),
        query("data get entity @e[type=item,limit=1] Pos[0] 1000000", 615483),
    )


def test_a_session_seeds_an_entity(play):
    # The first floats of the seeds 4096 and 0 are 0.098 and 0.73, against a chance of 0.25.
    anvil = "{BlockState:{Name:anvil},FallHurtAmount:2f,Tags:[%s]}"
    play(
        "fill 0 63 0 2 63 0 stone",
        "summon falling_block 0 69 0 " + anvil % "a",
        "summon falling_block 2 69 0 " + anvil % "b",
        {"seed": "4096", "entities": "@e[tag=a]"},
        {"seed": "0", "entities": "@e[tag=b]"},
        30,
        ([0, 64, 0], "chipped_anvil"),
        ([2, 64, 0], "anvil"),
        options=["--reload-every=3"],
    )


def test_a_session_seeds_the_positions_of_random_ticks(tmp_path):
    def digest(seed):
        steps = [
            "fill 0 64 0 15 64 15 oak_leaves[distance=7]",
            {"seed": seed, "generator": "random_tick_positions"},
            {"seed": "1"},
            20,
        ]
        return result("replay", write_session(tmp_path / "a.jsonl", *steps))["digest"]

    assert digest("1") == digest(str(2**32 + 1)) != digest("2")


def test_a_seed_for_no_entity_is_refused(tmp_path):
    session = write_session(tmp_path / "a.jsonl", {"seed": "1", "entities": "@e"})
    assert "finds no entity to seed" in refusal("replay", session)


def test_entities_draw_the_same_after_a_snapshot(tmp_path):
    steps = ["fill 0 63 0 9 64 0 stone", "summon lightning_bolt 5 65 0"]
    for x in range(4):
        steps += [DROP.format(x), 2]
    session = write_session(tmp_path / "a.jsonl", *steps)
    reloaded = result("replay", session, "--reload-every=1")
    assert result("replay", session)["digest"] == reloaded["digest"]


def test_lightning_finds_the_chunk_that_the_game_shuffles_first(tmp_path):
    lines = printed(
        tmp_path,
        """preload 4
        rand_value 0
        spawn_player A survival 0.5 -60 0.5
        cmd_quiet weather thunder 24000
        tick 95
        level_seed 18209411
        tick
        dump entities""",
    )
    assert " pos=-56.5,-60.0,-35.5 " in lines[0]


def test_blocks_that_land_and_fluids_that_meet_are_heard(tmp_path):
    lines = printed(
        tmp_path,
        """preload 0
        block 2 -60 0 torch
        spawn a falling_block 0.5 -59.9 0.5 {BlockState:"anvil"}
        spawn b falling_block 2.5 -59.9 0.5 {BlockState:"anvil"}
        spawn c falling_block 4.5 -59.9 0.5 {BlockState:"pointed_dripstone",CancelDrop:1b}
        spawn d falling_block 6.5 -59.9 0.5 {BlockState:"anvil",Silent:1b}
        tick 3
        block 9 -60 9 lava
        block 9 -59 9 water
        dump events""",
    )
    assert [line.split()[4] for line in lines] == [f"type={n}" for n in (1031, 1029, 1045, 1501)]


def test_falling_blocks_hurt_and_keep_their_data(play):
    chest = "{BlockState:{Name:chest},TileEntityData:{Items:[{Slot:0b,id:stick,count:3}]}}"
    play(
        "fill 0 63 0 4 63 0 stone",
        "summon iron_golem 0 64 0 {NoAI:1b}",
        "setblock 0 70 0 anvil",
        "summon falling_block 4 65 0 " + chest,
        30,
        # It is taken to have fallen five blocks, at two points for each.
        query("data get entity @e[type=iron_golem,limit=1] Health", 90),
        query("data get block 4 64 0 Items[0].count", 3),
    )


def test_sand_that_lands_as_it_leaves_for_the_end_is_duplicated(play):
    play(
        "fill 0 63 0 9 63 9 stone",
        "setblock 5 64 4 end_portal",
        "summon falling_block 4.5 64.0 4.5 {BlockState:{Name:sand},Motion:[0.3d,0d,0d]}",
        1,
        ([4, 64, 4], "sand"),
        query("execute in the_end if entity @e[type=falling_block,x=100,y=50,z=0,distance=..5]", 1),
    )


def test_a_filled_biome_gets_its_own_weather(play):
    play(
        "fill 0 64 0 15 64 15 stone",
        "fillbiome 0 56 0 7 72 15 snowy_plains",
        "gamerule random_tick_speed 4096",
        "weather rain",
        60,
        ([2, 65, 8], "snow"),
        ([13, 65, 8], "air"),
    )


def test_a_geyser_erupts_in_turns_and_throws_items_up(play):
    play(
        "fill 0 62 0 6 65 2 glass",
        "setblock 1 63 1 lava",
        "setblock 5 63 1 magma_block",
        "setblock 1 64 1 potent_sulfur",
        "setblock 5 64 1 potent_sulfur",
        "setblock 1 65 1 water",
        "setblock 5 65 1 water",
        "data merge block 5 64 1 {countdown:1}",
        "summon item 1 65 1 {Item:{id:stick}}",
        ([5, 64, 1], "potent_sulfur[potent_sulfur_state=dormant]"),
        20,
        ([5, 64, 1], "potent_sulfur[potent_sulfur_state=erupting]"),
        count("type=item,x=1,y=69,z=1,dy=9"),
        40,
        ([5, 64, 1], "potent_sulfur[potent_sulfur_state=dormant]"),
    )


def test_light_follows_a_scenario_only_at_a_tick(tmp_path):
    melt = "random_tick 1 -60 0\ndump light:1,-60,0 blocks:1,-60,0,1,-60,0\n"
    build = "preload 0\nblock 0 -60 0 torch\nblock 1 -60 0 snow\n"
    assert printed(tmp_path, f"{build}{melt}tick 1\n{melt}") == [
        "LIGHT 1 -60 0 block=0 sky=15",
        "B 1 -60 0 minecraft:snow[layers=1]",
        "LIGHT 1 -60 0 block=13 sky=15",
    ]
