import pytest
from support import OPTIMISED, ROOT, result, simctl

EXAMPLES = ROOT / "docs/examples"
LONG = EXAMPLES / "living-world.jsonl"
SYSTEMS = ["light", "fire", "explosion", "farm", "weather", "portal", "tickets", "spawning", "walk"]


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_systems_example_passes(name):
    assert result("replay", EXAMPLES / f"{name}.jsonl", "--strict")["summary"]["match"] == 1


@pytest.mark.slow
def test_a_day_of_everything_is_the_same_on_any_threads_and_across_a_snapshot(tmp_path):
    def run(name, *options):
        simctl(
            "replay",
            LONG,
            "--strict",
            "-o",
            tmp_path / name,
            "--digests-only",
            *options,
            program=OPTIMISED,
        )
        return (tmp_path / name).read_text()

    whole = run("a", "--threads=1")
    assert whole.count('"dimension":"minecraft:the_nether"') > 1
    assert run("b", "--threads=5", "--reload-every=7001") == whole


def test_the_start_of_that_day_is_the_same_under_the_sanitizers():
    options = ["replay", LONG, "--until=300"]
    assert (
        result(*options, code=3)["digest"] == result(*options, code=3, program=OPTIMISED)["digest"]
    )
