"""Every command in the README, in docs/ and in `--help` is typed into a shell.

Each test first makes the files that its page takes for the reader's own.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import manual
import pytest
from manual import save_manifest, save_session, type_in, type_page, write_program
from support import OPTIMISED, ROOT, simctl, write_pack, write_session

DOOR = """{size: [4, 2, 1], palette: [{Name: "stone"}, {Name: "lever", Properties: {face: "floor"}},
  {Name: "sticky_piston", Properties: {facing: "east"}}, {Name: "slime_block"}],
  blocks: [{pos: [1, 0, 0], state: 0}, {pos: [1, 1, 0], state: 1}, {pos: [2, 1, 0], state: 2},
           {pos: [3, 1, 0], state: 3}]}
"""
TOY_BUILD = """cmake_minimum_required(VERSION 3.22)
project(toy NONE)
add_custom_target(simctl COMMAND cp ${PROJECT_SOURCE_DIR}/source simctl)
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """The built-in pack as a jar, and a save of it, which stand for the game's."""
    folder, built_in = tmp_path_factory.mktemp("game"), ROOT / "worldgen/builtin"
    script = "import built_in_data, json; print(json.dumps(built_in_data.files()))"
    made = subprocess.check_output([sys.executable, "-Bc", script], cwd=ROOT / "scripts/tables")
    files = {str(path.relative_to(built_in)): path.read_text() for path in built_in.rglob("*.json")}
    jar = write_pack(folder / "server.jar", files | json.loads(made))
    job = ["gen", "--seed=13579", "--order=raster", "--area=0,0:1,1", "--pack", jar]
    simctl(*job, "--world", folder / "save", program=OPTIMISED)
    return folder


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch, game):
    monkeypatch.chdir(tmp_path)
    manual.set_the_desk()
    shutil.copy(game / "server.jar", ".")
    save_session("docs/guides/redstone.md", "door.jsonl")
    Path("door.litematic").write_text(DOOR)


@pytest.fixture
def saves(game):
    return lambda *paths: [shutil.copytree(game / "save", path) for path in paths]


def write_jars():
    """Jars that run the built-in pack. In the newer one, plants have nothing to stand on."""
    for name, number, is_barren in ("26.2", 4903, False), ("26.3", 5023, True):
        soil = {"replace": is_barren, "values": []}
        files = {"data/minecraft/tags/block/supports_vegetation.json": soil}
        write_pack(Path(f"{name}.jar"), {"version.json": {"world_version": number}} | files)


def break_the_door(path):
    Path(path).write_text(Path("door.jsonl").read_text().replace('"tick": 5', '"tick": 6'))


def test_every_command_is_typed_or_has_its_reason():
    tests = "".join(path.read_text() for path in ROOT.glob("tests/*/test_*.py"))
    pages = {page for page in manual.PAGES if manual.typed_commands_of(page)}
    assert pages == set(re.findall(r'type_page\(\s*"(.*?)"', tests))
    texts = [command.text for page in manual.PAGES for command in manual.commands_of(page)]
    assert [start for start in manual.NOT_TYPED if not any(start in text for text in texts)] == []


def test_the_readme(saves):
    saves("path/to/a/save", "path/to/one/save", "path/to/another")
    write_program("build/simctl", 'exec simctl "$@"')
    type_page("README.md", SIMCTL_PACK="server.jar")


def test_the_pages_on_generation():
    type_page("docs/generation.md", differing=["diff a b"])
    type_page("docs/structures.md")
    Path("path/to").mkdir(parents=True)
    type_in("./generate --dimension the_nether --out path/to/save")
    type_page("docs/features.md", changes={"z=40": "z=4"})


def test_the_page_on_versions():
    write_jars()
    differing = ["simctl bisect", "simctl diff"]
    printed = type_page("docs/versions.md", differing)
    assert sum("what changed from 26.2 to 26.3" in text for text in printed.values()) == 2


def test_the_page_on_bedrock(saves):
    saves("path/to/a/save")
    job = ["gen", "--seed=42", "--radius=1", "--pack=server.jar", "--edition=bedrock"]
    simctl(*job, "--digests-only", "-o", "server.digests", program=OPTIMISED)
    type_page("docs/bedrock.md")


def test_the_pages_on_checks(saves):
    saves("path/to/capture", "path/to/world", "WORLD")
    type_in("mkdir -p path/to/vanilla/ticks/flint; cp door.* path/to/vanilla/ticks/flint")
    shutil.copy("server.jar", "pack-26.2.zip")
    type_page("docs/checks.md", unmeasured=["--captures"])  # The row pins more cases than one.
    type_page("docs/saves.md", changes={r"--seed \d+ --area \S+": "--seed 13579 --area 0,0:1,1"})


def test_the_pages_on_sessions():
    write_program("my-server", "exec cat docs/examples/walk.jsonl")
    type_page("docs/sessions.md", changes={"--until 50": "--until 6"}, unmeasured=["--until"])
    type_page("docs/players.md")
    type_page("docs/commands.md", changes={"COMMAND": "replay"})


def test_the_page_on_the_dashboard():
    Path("simctl.json").write_text(
        '{"simctl_suite": 1, "rows": [{"name": "a", "check": "door.jsonl"}]}'
    )
    Path("results/redstone").mkdir(parents=True)
    type_in("simctl replay door.jsonl -o RUN")
    commit("First")
    type_page("docs/dashboard.md")
    assert "door" in Path("dashboard/index.html").read_text()


def commit(subject, *files):
    type_in(
        f"git init -q; git add simctl.json {' '.join(files)}; git -c user.name=A"
        f" -c user.email=a@example.invalid commit -q --no-verify --no-gpg-sign -m '{subject}'"
    )


def test_the_page_on_the_harness():
    """The commits are of a project whose build copies a script, and the last one spoils it."""
    save_manifest("docs/harness.md")
    write_pack(Path(), {"known.json": [], "CMakeLists.txt": TOY_BUILD})
    write_program("source", 'exec simctl "$@"')
    write_program("old/simctl", 'exec simctl "$@"')
    write_program("cargo", "mkdir -p target/release; cp server target/release")
    write_program("server", 'exec simctl gen --radius 0 "${@/--save-to/--world}"')
    commit("First", "CMakeLists.txt", "source", "server")
    type_in("git tag v1.0; git tag v-good")
    write_program("source", 'set -- "${@/water./water-blocked.}"; exec simctl "${@/#42/43}"')
    commit("Tidy the viscosity", "source")
    type_in("mkdir -p tests/machines captures; cp door.* tests/machines; cp door.jsonl old.jsonl")
    type_in("./generate --pack server.jar --out captures/spawn; simctl replay door.jsonl -o FILE")
    break_the_door("new.jsonl")
    changes = {
        "simctl bisect (?!--step)": r"\g<0>--overwrite ",
        "DIR": ".",
        "JOB": "replay door.jsonl",
        "shrink door": "shrink new",
    }
    differing = ["simctl check", "old.jsonl", "v1.0 -- gen", "v-good"]
    printed = type_page("docs/harness.md", differing, changes, is_verbatim=False)
    assert sum("Tidy the viscosity" in text for text in printed.values()) == 2
    type_in("simctl check")


def test_the_guide_for_a_machine():
    save_manifest("docs/guides/redstone.md")
    break_the_door("broken.jsonl")
    type_page("docs/guides/redstone.md", differing=["simctl bisect", "simctl check"])
    type_in("simctl check")


def test_the_guide_for_a_server(saves):
    saves("path/to/your/world")
    save_manifest("docs/guides/server.md")
    commit("First")
    type_page("docs/guides/server.md", ["simctl diff", "simctl bisect"], SIMCTL_PACK="server.jar")
    assert "the feature" in Path("bisect-bundle/report.json").read_text()
    assert "Everything compared matches" in Path("dashboard/summary.md").read_text()


def test_the_guides_for_a_mod_and_for_capturing(saves):
    saves("start/world", "with/world", "without/world")
    save_session("docs/guides/mod.md", "machine.jsonl")
    save_manifest("docs/guides/mod.md")
    write_program("run-server", 'exec cp -r with/world "$1"')
    type_page("docs/guides/mod.md", SIMCTL_PACK="server.jar")
    type_in("simctl check --pack server.jar")
    type_in("simctl replay machine.jsonl --pack server.jar --world world")
    type_page("docs/guides/capturing.md")


def test_the_examples_in_help():
    write_session(Path("door.jsonl"), ([0, 0, 0], "air"))
    write_session(Path("failing.jsonl"), ([0, 0, 0], "dirt"))
    Path("simctl.json").write_text(
        '{"simctl_suite": 1, "rows": [{"name": "timing", "tags": "quick",'
        ' "simctl": "replay door.jsonl", "golden": "timing.run"}]}'
    )
    shutil.copy("simctl", "v1.0")
    type_in("simctl replay door.jsonl -o old.run; cp old.run old.corpus; cp old.run new.corpus")
    write_jars()
    for command in re.findall(r"^  (\w+) ", simctl("--help").stdout, re.MULTILINE):
        shown = simctl(command, "--help", program=OPTIMISED).stdout
        examples = shown.split("For example:\n")[1].splitlines()
        assert [type_in(example, codes=(0, 1)) for example in examples]
