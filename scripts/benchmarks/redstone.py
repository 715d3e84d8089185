"""Ticks a second on Nucleation's four workloads, against its own engine built natively."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

from timing import (
    SCRATCH,
    SIMCTL,
    Command,
    NotMeasuredError,
    Ratio,
    Settings,
    cpu_seconds,
    ratio_of,
    without_start_up,
)

PEER = "nucleation-0.12.0"
MANIFEST = f"""[package]
name = "peer"
version = "0.0.0"
edition = "2021"
[[bin]]
name = "peer"
path = "main.rs"
[dependencies]
mc-tick = {{ path = "../{PEER}/rust/crates/mc-tick" }}
mc-test = {{ path = "../{PEER}/rust/crates/mc-test" }}
[profile.release]
lto = true
codegen-units = 1
[workspace]
"""
# Each is repeated, so that its ticks take much longer than starting up does.
REPEATS = {"bb": 1, "door_6x6_inworld": 10, "alu8": 3, "kogge_stone_32bit": 6}
QUICK_REPEATS = {"bb": 1, "door_6x6_inworld": 1, "alu8": 1, "kogge_stone_32bit": 3}
# A flight cannot be repeated and is over in a moment, so it gets more rounds.
MORE_ROUNDS = {"bb": 3}
FLIGHT_BLOCKS = 128
AIR = "minecraft:air"
TICK = "  tick "
# Nucleation leaves these as they were placed, where simctl joins them to their neighbours again.
JOINED = re.compile(r"redstone_wire\[|_wall\[|_stairs\[")
JOINS = re.compile(r"\b(north|south|east|west|shape)=\w+")

# By position in the structure, all but air.
Blocks = dict[tuple[int, ...], str]


def build_peer() -> Path:
    """The engine is a crate inside the source archive of Nucleation's Python package."""
    folder = SCRATCH / "nucleation-peer"
    folder.mkdir(parents=True, exist_ok=True)
    download: Command = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "-q",
        "--no-deps",
        "--no-binary=nucleation",
        PEER.replace("-", "=="),
    ]
    if not (SCRATCH / PEER).exists():
        if subprocess.run(download, cwd=SCRATCH).returncode:
            raise NotMeasuredError(f"pip could not get {PEER}")
        with tarfile.open(SCRATCH / f"{PEER}.tar.gz") as archive:
            crates = [
                member for member in archive if member.name.startswith(f"{PEER}/rust/crates/mc-t")
            ]
            archive.extractall(SCRATCH, crates)
    (folder / "Cargo.toml").write_text(MANIFEST, encoding="utf-8")
    shutil.copy2(Path(__file__).with_name("nucleation_ticks.rs"), folder / "main.rs")
    if (
        not shutil.which("cargo")
        or subprocess.run(["cargo", "build", "-q", "--release"], cwd=folder).returncode
    ):
        raise NotMeasuredError("Nucleation needs a recent Rust toolchain to build")
    return folder / "target/release/peer"


def write_session(
    name: str, structure: Path, workload: dict[str, Any], inputs: list[dict[str, Any]]
) -> Path:
    origin = workload["origin"]
    lines = [
        {"simctl_session": 1, "ticks": 10**9},
        {"tick": 0, "build": str(structure.resolve()), "at": origin, "placement": "loaded"},
    ]
    # Nucleation has no random ticks.
    lines.append({"tick": 0, "run": "gamerule random_tick_speed 0"})
    if name == "bb":
        lines += [
            {"tick": 0, "run": f"forceload add {x} -32 {x + FLIGHT_BLOCKS} 63"}
            for x in (-FLIGHT_BLOCKS, 0)
        ]
    for each in inputs:
        pos = [start + offset for start, offset in zip(origin, each["pos"], strict=True)]
        lines.append(
            {"tick": each["tick"], each["op"]: pos}
            | ({"block": each["state"]} if "state" in each else {})
        )
    path = SCRATCH / f"{name}.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path


def peer_blocks(command: Command) -> Blocks:
    listed = subprocess.check_output(command, env=os.environ | {"LIST_BLOCKS": "1"}, text=True)
    return {tuple(map(int, pos)): block for *pos, block in map(str.split, listed.splitlines())}


def our_blocks(command: Command, origin: list[int]) -> Blocks:
    """The world starts empty, so the timeline has every block."""
    digests = SCRATCH / "end.digests"
    subprocess.check_output([*command, "--digests-only", "-o", digests, "--overwrite"])
    with digests.open(encoding="utf-8") as lines:
        ticks = (json.loads(line[len(TICK) :]) for line in lines if line.startswith(TICK))
        last = {tuple(each["at"]): each["to"] for tick in ticks for each in tick.get("blocks", [])}
    return {
        tuple(at - start for at, start in zip(pos, origin, strict=True)): block
        for pos, block in last.items()
        if block != AIR
    }


def unjoined(blocks: Blocks, pos: tuple[int, ...]) -> str:
    block = blocks.get(pos, AIR)
    return JOINS.sub("", block) if JOINED.search(block) else block


def check_same_end(name: str, ours: Blocks, theirs: Blocks) -> None:
    differing = sorted(pos for pos in ours | theirs if unjoined(ours, pos) != unjoined(theirs, pos))
    if differing:
        pos = differing[0]
        raise NotMeasuredError(
            f"{name} ends with {len(differing)} blocks unlike Nucleation's; at {pos} it has "
            f"{ours.get(pos, AIR)} against {theirs.get(pos, AIR)}"
        )


def measure_one(name: str, folder: Path, peer: Path, settings: Settings) -> Ratio:
    workload = json.loads((folder / f"{name}.workload.json").read_bytes())
    repeats = (QUICK_REPEATS if settings.quick else REPEATS)[name]
    ticks = workload["ticks"] * repeats
    inputs = [
        each | {"tick": each["tick"] + turn * workload["ticks"]}
        for turn in range(repeats)
        for each in workload["inputs"]
    ]
    session = write_session(name, folder / workload["structure"], workload, inputs)
    text = folder / f"{name}.snbt"
    if not text.exists():
        text = SCRATCH / f"{name}.snbt"
        text.write_bytes(gzip.decompress((folder / f"{name}.snbt.gz").read_bytes()))
    words = [
        str(word)
        for each in inputs
        for word in (each["tick"], each.get("state", "use"), *each["pos"])
    ]
    commands: list[Command] = []
    for until in (str(ticks), "0"):
        commands += [
            [SIMCTL, "replay", session, "--threads=1", "--until", until],
            [peer, text, until, *words],
        ]
    check_same_end(name, our_blocks(commands[0], workload["origin"]), peer_blocks(commands[1]))
    count = settings.rounds * MORE_ROUNDS.get(name, 1)
    rounds = without_start_up([cpu_seconds(*commands) for _ in range(count)])
    return ratio_of(rounds, ticks, "ticks", "Nucleation")


def measure(settings: Settings) -> dict[str, Ratio]:
    folder = settings.captures / "ticks/bench"
    if not folder.is_dir():
        raise NotMeasuredError("it needs the workloads in ticks/bench: pass --captures")
    peer = build_peer()
    return {name: measure_one(name, folder, peer, settings) for name in REPEATS}
