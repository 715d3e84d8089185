import pytest
from support import query, refusal, result, write_pack, write_session


def test_clone_copies_data_and_move_leaves_air(play):
    play(
        "setblock 0 64 0 stone",
        "setblock 1 64 0 barrel{Items:[{Slot:3b,id:stick,count:2}]}",
        "setblock 0 65 0 torch",
        "clone 0 64 0 1 65 0 5 64 0 masked move",
        ([5, 65, 0], "torch"),
        ([0, 64, 0], "air"),
        query("data get block 6 64 0 Items[0].Slot", 3),
        query("execute if entity @e", 0),
    )


def test_data_reads_and_changes_every_holder(play):
    play(
        "data merge storage s {a:[1,2],b:{c:'it\\'s'}}",
        "data modify storage s a append value 7",
        "data remove storage s a[0]",
        query("data get storage s a[-1]", 7),
        query("data get storage s a", 2),
        query("data get storage s b.c", 4),
        "summon tnt 0 64 0",
        "data modify entity @n fuse set from storage s a[1]",
        query("data get entity @n fuse", 7),
        "execute store result entity @n Pos[0] double 0.5 run data get storage s a[1]",
        query("data get entity @n Pos[0] 10", 35),
    )


@pytest.mark.parametrize(
    ("sign", "value"),
    [("+=", -5), ("-=", -9), ("*=", -14), ("/=", -4), ("%=", 1), ("<", -7), (">", 2), ("><", 2)],
)
def test_score_arithmetic_is_the_games(play, sign, value):
    play(
        "scoreboard objectives add n dummy",
        "scoreboard players set a n -7",
        "scoreboard players set b n 2",
        f"scoreboard players operation a n {sign} b n",
        query("scoreboard players get a n", value),
    )


def test_selectors_and_execute(play):
    play(
        "scoreboard objectives add n dummy",
        *(f"summon marker {x} 64 0" for x in (0, 3, 9)),
        "tag @e[x=2,y=64,z=0,sort=nearest,limit=2] add near",
        "execute as @e[tag=near] at @s run setblock ~ ~1 ~ stone",
        ([3, 65, 0], "stone"),
        ([9, 65, 0], "air"),
        "execute as @e store result score @s n run data get entity @s Pos[0]",
        query("execute if entity @e[scores={n=1..}]", 2),
        "tp @e[tag=!near] 0 70 0",
        query("execute positioned 0 70 0 if entity @e[distance=..1,type=marker]", 1),
        query("execute unless block 3 65 0 #base_stone_overworld", 0),
    )


def test_a_function_runs_as_users_save_it_and_a_bad_line_is_named(play, tmp_path):
    good = "\ufeff# floor\r\nsetblock 9 64 0 \\\r\n  stone\r\n\r\nsetblock 9999 0 0 stone\r\nexecute positioned 0 0 0 run function t:again\r\n"
    files = {
        "data/t/function/go.mcfunction": good,
        "data/t/function/again.mcfunction": "setblock ~ 64 0 dirt\nexecute positioned ~1 ~ ~ unless block ~ 64 0 stone run function t:again",
        "data/t/function/bad.mcfunction": "say hi\nsetblock 0 0 0 stoen",
    }
    pack = write_pack(tmp_path / "pack", files)
    play("function t:go", ([9, 64, 0], "stone"), ([8, 64, 0], "dirt"), options=("--pack", pack))
    assert "function t:bad:2" in refusal(
        "replay", write_session(tmp_path / "s", "function t:bad"), "--pack", pack
    )


@pytest.mark.parametrize("text", [b"\0say hi", b"say hi\0there", "say hi".encode("utf-16")])
def test_zero_bytes_in_a_function_are_not_passed_over(tmp_path, text):
    pack = write_pack(tmp_path / "pack.zip", {"data/t/function/go.mcfunction": text})
    message = refusal("replay", write_session(tmp_path / "s", "function t:go"), "--pack", pack)
    assert "function t:go:1" in message and "zero bytes" in message


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("title @p clear", "title"),
        ("execute rotated 0 0 run say x", "rotated"),
        ("kill @e[team=red]", "team"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(tmp_path, command, name):
    assert name in refusal("replay", write_session(tmp_path / "s", command), code=3)
    in_a_block = write_session(
        tmp_path / "s", f"setblock 0 64 0 command_block{{auto:1b,Command:'{command}'}}", 2
    )
    assert name in result("replay", in_a_block, code=3)["cases"][0]["reason"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("summon tnnt 0 0 0", "tnnt"),
        ("summon tnt 0 0 0 {fuse:}", "expected a name or a value"),
        ("summon tnt 0 0 0 " + "{a:" * 600, "512"),
        ("setblock ~ ~ ~ stone", "relative"),
        ("item replace block 0 0 0 container.0 with stick", "no slot"),
        (query("setblock 0 0 0 stone", 1), "may only ask"),
        ({"use": [0, 0, 0], "face": "left"}, "left"),
        ({"use": [0, 0, 0], "item": "stik"}, "stik"),
        ({"build": "nowhere.nbt", "at": [0, 0, 0]}, "nowhere.nbt"),
    ],
)
def test_a_bad_input_names_its_line_and_cause(tmp_path, step, cause):
    message = refusal("replay", write_session(tmp_path / "s", step))
    assert "s:3" in message
    assert cause in message
