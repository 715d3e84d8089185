"""The animals that come with a chunk, against those of a save that have not yet had a tick."""

from corpus.regions import read_region
from support import CAPTURES, OPTIMISED, PACK, needs_captures, simctl

SEED = 8937560540281452535


def untouched_animals(save):
    found = set()
    for path in (save / "dimensions/minecraft/overworld/entities").glob("*.mca"):
        for chunk in read_region(path).values():
            for mob in chunk["Entities"]:
                name = mob["id"].value.removeprefix("minecraft:")
                is_still = not any(part.value for part in mob.get("Motion", []))
                if is_still and name in ("sheep", "cow", "pig", "chicken", "wolf", "horse"):
                    found.add((name, *(at.value for at in mob["Pos"]), mob["Rotation"][0].value))
    return found


@needs_captures
def test_they_stand_and_face_as_in_the_game(tmp_path):
    def generated(seed):
        where = ["--area=-13,-13:13,13", "--world", tmp_path / str(seed)]
        simctl("gen", f"--seed={seed}", "--pack", PACK, *where, program=OPTIMISED)
        return untouched_animals(tmp_path / str(seed))

    saved = untouched_animals(CAPTURES / "worlds/26.2-spawn-b")
    assert len(saved) == 15
    assert saved <= generated(SEED)
    assert not saved & generated(SEED + 1)
