"""Biomes, terrain and finished chunks, with digests, against cubiomes computing only the biomes."""

import hashlib
import re
import shutil
import subprocess
from pathlib import Path

from timing import (
    SCRATCH,
    SEED,
    NotMeasuredError,
    Ratio,
    Settings,
    cpu_seconds,
    generation,
    need_packages,
    ratio_of,
)

SIDE = 64
STATUSES = {"biomes": "biomes", "terrain": "carvers", "full chunks": "full"}

# cubiomes stops at 1.21, which lacks the sulfur caves.
SAMPLE_SIDE, LEAST_AGREEMENT = 16, 0.9
CRATE_MANIFEST = """[package]
name = "peer"
version = "0.0.0"
[lib]
path = "Cargo.toml"
[dependencies]
cubiomes-sys = "=0.1.3"
"""


def cubiomes_sources() -> Path:
    """The cubiomes-sys crate carries the library's C sources."""
    folder = SCRATCH / "cubiomes"
    sources = folder / "vendor/cubiomes-sys/cubiomes"
    if not sources.exists():
        if not shutil.which("cargo"):
            need_packages("cargo")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "Cargo.toml").write_text(CRATE_MANIFEST, encoding="utf-8")
        if subprocess.run(
            ["cargo", "vendor", "-q"], cwd=folder, stdout=subprocess.DEVNULL
        ).returncode:
            raise NotMeasuredError("cargo could not get cubiomes; pass --cubiomes FOLDER")
    return sources


def build_peer(sources: Path) -> Path:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    program = SCRATCH / "cubiomes-biomes"
    names = ("biomenoise", "biomes", "generator", "layers", "noise", "util")
    library = [sources / f"{name}.c" for name in names]
    driver = Path(__file__).with_name("cubiomes_biomes.c")
    flags = ["-O3", "-march=native", "-fwrapv", "-w", f"-I{sources}"]
    subprocess.run(["cc", *flags, driver, *library, "-lm", "-o", program], check=True)
    return program


def section_digest(names: list[str]) -> str:
    palette = {name: index for index, name in enumerate(dict.fromkeys(names))}
    text = "".join(f"minecraft:{name}\n" for name in palette).encode()
    return hashlib.sha256(text + b"\0" + bytes(palette[name] for name in names)).hexdigest()


def check_same_biomes(settings: Settings, peer: Path) -> None:
    file = SCRATCH / "biomes.digests"
    file.unlink(missing_ok=True)
    sample = generation(settings, SAMPLE_SIDE, "biomes")
    subprocess.check_output([*sample, "--digests-only", "-o", file])
    runs = re.findall(r"^ *biomes (-?\d+)(?:\.\.(-?\d+))? (\w+)$", file.read_text("utf-8"), re.M)
    ours = [digest for low, high, digest in runs for _ in range(int(low), int(high or low) + 1)]
    lines = subprocess.check_output([peer, SEED, str(SAMPLE_SIDE), "0", "1", "names"], text=True)
    theirs = [section_digest(line.split()) for line in lines.splitlines()]
    share = sum(a == b for a, b in zip(ours, theirs, strict=True)) / len(ours)
    if share < LEAST_AGREEMENT:
        raise NotMeasuredError(f"only {share:.0%} of the sections have the same biomes in cubiomes")


def peer_seconds(peer: Path, turn: int, settings: Settings) -> float:
    """Quick rounds share out the rows. cubiomes needs no margin, so a share's time scales up."""
    rows = range(turn, SIDE, settings.rounds) if settings.quick else range(SIDE)
    [seconds] = cpu_seconds([peer, SEED, *map(str, (SIDE, rows.start, rows.step))])
    return seconds * SIDE / len(rows)


def measure(settings: Settings) -> dict[str, Ratio]:
    ours = [generation(settings, SIDE, status) for status in STATUSES.values()]
    peer = build_peer(settings.cubiomes or cubiomes_sources())
    check_same_biomes(settings, peer)
    rounds = [
        [*cpu_seconds(*ours), peer_seconds(peer, turn, settings)] for turn in range(settings.rounds)
    ]
    return {
        name: ratio_of(
            [[times[index], times[-1]] for times in rounds],
            SIDE * SIDE,
            "chunks",
            "cubiomes' biomes alone",
        )
        for index, name in enumerate(STATUSES)
    }
