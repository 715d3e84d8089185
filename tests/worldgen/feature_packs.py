"""Small packs that bring their own features, and the digests of what they give."""

from support import simctl, write_pack

PLAINS = "data/minecraft/worldgen/biome/plains.json"


def block(name):
    provider = {"type": "simple_state_provider", "state": {"Name": name}}
    return {"type": "simple_block", "config": {"to_place": provider}}


def placed(feature, *modifiers):
    return {"feature": feature, "placement": list(modifiers)}


def flat_pack(path, steps, files=(), **settings):
    """The options for a flat world of stone, up to y = -1, whose biome has these features."""
    layers = [{"block": "stone", "height": 64}]
    settings = {"biome": "plains", "features": True, "layers": layers} | settings
    dimension = {"type": "overworld", "generator": {"type": "flat", "settings": settings}}
    contents = {
        "data/minecraft/dimension/overworld.json": dimension,
        PLAINS: {"temperature": 1, "carvers": [], "features": steps},
    }
    return ["--seed=1", "--pack", write_pack(path / "pack.zip", contents | dict(files))]


def chunk_digests(tmp_path, *options, **how):
    simctl("gen", *options, "-o", tmp_path / "d", "--digests-only", "--overwrite", **how)
    lines = (tmp_path / "d").read_text().splitlines()
    return {
        tuple(line.split()[2:4]): line.split()[4] for line in lines if line.startswith("chunk ")
    }
