"""Every output of every command, against every awkward target.

A fault here could replace a folder such as `/`, so each command runs where all but the test's own
folder is read-only.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import sandbox
from simctl_reports.files import name_for
from support import (
    ENVIRONMENT,
    OPTIMISED,
    ROOT,
    SANITIZED,
    files_in,
    simctl,
    write_pack,
    write_session,
)

pytestmark = pytest.mark.skipif(
    bool(sandbox.obstacle()), reason=f"not measured: there is no sandbox: {sandbox.obstacle()}"
)


class Output(NamedTuple):
    command: str  # with {} for the target
    input: str  # one that the command reads
    is_folder: bool = False
    code: int = 0
    inside: str = ""  # for a folder that others may share: a name that is written in it


GEN = "gen --seed 1 --preset flat --radius 0 --status noise --pack pack"
REPLAY = "replay a.jsonl --pack pack"
WHOLE = {
    "gen --output": Output(f"{GEN} -o {{}}", "pack"),
    "gen --digests-only": Output(f"{GEN} --digests-only -o {{}}", "pack"),
    "gen --world": Output(f"{GEN} --world {{}}", "pack", is_folder=True),
    "gen --sub-chunks": Output(f"{GEN} --edition bedrock --sub-chunks {{}}", "pack"),
    "digest --sub-chunks": Output("digest save --edition bedrock --sub-chunks {}", "save"),
    "replay --output": Output(f"{REPLAY} -o {{}}", "a.jsonl"),
    "replay --world": Output("replay on-save.jsonl --world {}", "save", is_folder=True),
    "replay --snapshot": Output(f"{REPLAY} --restore 0.snapshot --snapshot {{}}", "0.snapshot"),
    "replay --trace": Output(f"{REPLAY} --trace {{}}", "pack"),
    "replay --csv": Output(f"{REPLAY} --probe 0,0,0 --csv {{}}", "a.jsonl"),
    "replay --record": Output(f"{REPLAY} --record {{}}", "a.jsonl"),
    "replay --trajectory": Output(f"{REPLAY} --trajectory {{}}", "a.jsonl"),
    "merge --output": Output("merge 1.part 2.part -o {}", "2.part"),
    "merge --world": Output("merge 1.part 2.part --world {}", "1.part", is_folder=True),
    "show --output": Output("show map save -o {}", "save"),
    "shrink --output": Output("shrink wrong.jsonl --test false -o {}", "wrong.jsonl"),
    "check --recover-order": Output("check save --recover-order {}", "save"),
    "bisect --bundle": Output("bisect save other --bundle {}", "save", is_folder=True, code=1),
}
SHARED = {
    "check --keep": Output("check --keep {}", "save", is_folder=True, inside="row"),
    "sweep --keep": Output(
        "sweep a.jsonl --pack pack --positions 1 --rotations 0 --keep {}",
        "pack",
        inside="outcome-1.jsonl",
    ),
    "gen --resume": Output(f"{GEN} --resume {{}} -o /dev/null", "pack", inside="1-of-1.corpus"),
    "simctl-reports --output": Output("reports results -o {}", "results", inside="index.html"),
    "simctl-reports --history": Output(
        "reports results -o site --commit a --history {}", "results", inside=f"{name_for('a')}.json"
    ),
}
OUTPUTS = WHOLE | SHARED
FILES = [name for name, output in WHOLE.items() if not output.is_folder]
FOLDERS = [name for name, output in WHOLE.items() if output.is_folder]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    flat = ["gen", "--seed=1", "--preset=flat", "--area=0,0:1,0", "--status=features"]
    start = folder / "0.snapshot"
    head = ["forceload remove all", "forceload add 0 0", "setblock 0 0 0 stone"]
    write_session(folder / "a.jsonl", *head, 1)
    write_session(folder / "wrong.jsonl")
    write_session(folder / "on-save.jsonl", *head, world={"save": "save"})
    write_pack(folder / "pack", {"data/mine/tags/block/a.json": {"values": []}})
    write_pack(folder / "results", {"a.json": {"exit_code": 0, "cases": []}})
    row = {"name": "row", "simctl": flat, "expected": "save", "evidence": "previous run"}
    (folder / "simctl.json").write_text(json.dumps({"simctl_suite": 1, "rows": [row]}))
    for words in (
        [*flat, "--world", folder / "save"],
        [*flat, "--preset=normal", "--status=noise", "--world", folder / "other"],
        [*flat, "--shard=1/2", "-o", folder / "1.part"],
        [*flat, "--shard=2/2", "-o", folder / "2.part"],
        ["replay", folder / "a.jsonl", "--pack", folder / "pack", "--until=0", "--snapshot", start],
    ):
        simctl(*words, program=OPTIMISED)
    return folder


class Desk:
    """The current folder, with the inputs; and beside it, things that are someone's own."""

    def __init__(self, root):
        self.root = root

    def start(self, output, target, *more, before=":", **streams):
        """`before` is a shell command, run first in the same process."""
        words = [word.replace("{}", str(target)) for word in shlex.split(output.command)]
        program = [SANITIZED, words[0]]
        if words[0] == "reports":
            program = [sys.executable, "-Bm", "simctl_reports"]
        command = ["sh", "-c", f'{before} && exec "$@"', "sh", *program, *words[1:], *more]
        settings = {"TMPDIR": str(self.root / "tmp"), "PYTHONPATH": str(ROOT / "reports")}
        return subprocess.Popen(
            sandbox.confined(self.root, *command),
            env=ENVIRONMENT | settings,
            **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE} | streams,
            stderr=subprocess.PIPE,
        )

    def run(self, *words, **settings):
        process = self.start(*words, **settings)
        printed, complaint = process.communicate(timeout=120)
        return process.returncode, printed, complaint.decode()

    def writes(self, output, target, *more, to=None, **settings):
        """It succeeds, and changes nothing but `to`. Gives what it printed."""

        def others(found):
            return {path: each for path, each in found.items() if not path.is_relative_to(place)}

        place, before = self.root / "desk" / (to or target), sandbox.everything_in(self.root)
        place = Path(os.path.normpath(place))
        code, printed, complaint = self.run(output, target, *more, **settings)
        assert code == output.code, complaint
        assert others(before).items() <= others(sandbox.everything_in(self.root)).items()
        assert not [path for path in self.root.rglob("*unfinished*")]
        return printed

    def refuses(self, output, target, *more, cause="", **settings):
        before = sandbox.everything_in(self.root)
        code, _, complaint = self.run(output, target, *more, **settings)
        assert (code, sandbox.everything_in(self.root)) == (2, before), complaint
        assert cause in complaint and "Traceback" not in complaint


@pytest.fixture
def desk(tmp_path, inputs, monkeypatch):
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path / "desk"))
    (tmp_path / "tmp").mkdir()
    mine = {
        "notes.txt": "mine",
        "photos/a.jpg": "mine",
        "downloads/a.zip": "mine",
        "hidden/.a": "mine",
        "deep/er/notes.txt": "mine",
    }
    write_pack(Path("mine"), mine)
    shutil.copy("save/level.dat", "mine/downloads")
    Path("mine/locked").mkdir(mode=0o555)
    links = {"file": "notes.txt", "folder": "photos", "loop": "loop", "down": "deep/er"}
    for name, target in links.items():
        Path("mine", name).symlink_to(target)
    return Desk(tmp_path)


def is_there(path):
    return any(Path(path).iterdir()) if Path(path).is_dir() else Path(path).stat().st_size > 0


def test_the_sandbox_holds(tmp_path):
    (tmp_path / "inside").mkdir()
    script = "touch inside/a; touch beside; rm -r mine"
    (tmp_path / "mine").write_text("mine")
    command = sandbox.confined(tmp_path / "inside", "sh", "-c", script)
    subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert {path.name for path in tmp_path.rglob("*")} == {"inside", "a", "mine"}


def test_the_table_has_every_output_option():
    """An option that names a path is an output, unless it is known to be read."""
    read = {
        "seed-list",
        "restore",
        "allow",
        "captures",
        "suite",
        "expected",
        "repo",
        "step",
        "mapping",
    }
    found = set()
    for command in re.findall(r"^  (\w+) ", simctl("--help").stdout, re.MULTILINE):
        shown = simctl(command, "--help", program=OPTIMISED).stdout
        options = set(re.findall(r"--([\w-]+) (?:FILE|DIR)  ", shown))
        found |= {f"{command} --{option}" for option in options - read}
    assert len(found) > 15 and found <= set(OUTPUTS)


NEVER = [
    "mine/notes.txt",
    "mine/photos",
    "mine/downloads",  # it has a level.dat, but is no save
    "mine/hidden",
    "mine/file",
    "mine/folder",
    "mine/loop",
    "mine/locked/new",
    "mine/notes.txt/new",
    "mine/absent/new",
    "mine/absent/../photos",
    "mine/absent/../new",
    "mine/down/../er",
    "",
    ".",
    "..",
    "/",
    "mine/..",
]


@pytest.mark.parametrize("name", WHOLE)
def test_what_is_not_of_its_kind_is_never_replaced(desk, name):
    Path("mine/other-kind").write_bytes(b"\x89PNG\r\n" if "show" not in name else b"SIMCTL\0C")
    for target in [*NEVER, "mine/other-kind"]:
        desk.refuses(WHOLE[name], target, "--overwrite")


@pytest.mark.parametrize("name", WHOLE)
def test_an_input_is_never_replaced_or_written_in(desk, name):
    output = WHOLE[name]
    Path("link").symlink_to(output.input)
    targets = [output.input, "link", Path.cwd() / output.input]
    if Path(output.input).is_dir():
        targets += [f"{output.input}/new", "link/data/new"]
    else:
        Path("hard").hardlink_to(output.input)
        targets += ["hard"]
    for target in targets:
        desk.refuses(output, target, "--overwrite", cause="an input")


@pytest.mark.parametrize("name", WHOLE)
def test_an_earlier_one_is_replaced_only_when_asked_and_through_a_symlink(desk, name):
    output, odd = WHOLE[name], "a 'new'\n$one"
    Path("link").symlink_to(odd)
    desk.writes(output, "link", to=odd)
    first = Path(odd).stat().st_ino
    for target in odd, "link":
        desk.refuses(output, target, cause="--overwrite")
    desk.writes(output, "link", "--overwrite", to=odd)
    assert is_there(odd) and Path(odd).stat().st_ino != first


@pytest.mark.parametrize("name", WHOLE)
def test_an_empty_one_is_taken_and_dots_mean_what_the_file_system_says(desk, name):
    """By its spelling alone, the target is mine/photos."""
    output, real = WHOLE[name], Path("mine/deep/photos")
    (real.mkdir if output.is_folder else real.touch)()
    desk.writes(output, "mine/down/../photos", to=real)
    assert is_there(real)


@pytest.mark.parametrize("name", FILES)
def test_the_file_on_standard_input_is_not_replaced(desk, name):
    desk.writes(WHOLE[name], "out")
    for target in "out", "/dev/stdin":
        with Path("out").open() as file:
            desk.refuses(WHOLE[name], target, "--overwrite", stdin=file, cause="input")


@pytest.mark.parametrize("name", FILES)
def test_a_pipe_and_standard_output_get_the_bytes_of_a_file(desk, name):
    output = WHOLE[name]
    desk.writes(output, "out")
    expected = Path("out").read_bytes()
    for target in "-", "/dev/stdout":
        assert desk.writes(output, target, to="nothing") == expected
    desk.writes(output, "/dev/null", to="nothing")

    Path("log").write_bytes(b"earlier\n")
    with Path("log").open("ab") as log:
        desk.writes(output, "/dev/stdout", to="log", stdout=log)
    assert Path("log").read_bytes() == b"earlier\n" + expected

    os.mkfifo("pipe")
    with subprocess.Popen(["timeout", "60", "cat", "pipe"], stdout=subprocess.PIPE) as reader:
        writer = desk.start(output, "pipe")
        assert reader.stdout.read() == expected
    writer.communicate()
    assert writer.returncode == 0 and Path("pipe").is_fifo()


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_is_no_stream_and_never_the_current_one(desk, name):
    output = WHOLE[name]
    os.mkfifo("pipe")
    for target in "-", "/dev/stdout", "/dev/null", "pipe":
        desk.refuses(output, target, "--overwrite", cause="folder")

    words = [
        Path(word).absolute() if Path(word).exists() else word for word in output.command.split()
    ]
    output = output._replace(command=shlex.join(map(str, words)))
    desk.writes(output, "out")
    Path("out/sub").mkdir()
    for folder, target in [("out", "."), ("out/sub", ".."), ("out/sub", Path("out").absolute())]:
        desk.refuses(output, target, "--overwrite", before=f"cd {folder}", cause="current folder")
    for target in ".", "..", "new":
        gone = "mkdir out/gone && cd out/gone && rmdir ../gone"
        desk.refuses(output, target, "--overwrite", before=gone)


def test_two_outputs_cannot_share_a_place(desk):
    Path("link").symlink_to("out")
    for second in "out", "./out", "link":
        desk.refuses(WHOLE["replay --trace"], "out", "-o", second, cause="two outputs")
    desk.refuses(WHOLE["replay --trace"], "-", "-o", "/dev/stdout", cause="two outputs")
    desk.refuses(WHOLE["replay --trace"], "other/a", "--world=other", "--overwrite", cause="inside")


def get_under_way(process):
    """This is more than a pipe holds, so when it has been written the replay has begun."""
    line = json.dumps({"tick": 1, "run": "say hello", "comment": "." * 1000})
    process.stdin.write((Path("a.jsonl").read_text() + f"{line}\n" * 300).encode())
    process.stdin.flush()


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
@pytest.mark.parametrize("name", [name for name in WHOLE if name.startswith("replay")])
def test_what_appears_while_it_runs_is_kept(desk, name, overwrite):
    option = WHOLE[name].command.split()[-2]
    probe = ["--probe=0,0,0"] if option == "--csv" else []
    output = Output(f"replay - {option} {{}}", "")
    process = desk.start(output, "out", *probe, *overwrite, stdin=subprocess.PIPE)
    get_under_way(process)
    mine = Path("out/notes.txt" if WHOLE[name].is_folder else "out")
    mine.parent.mkdir(exist_ok=True)
    mine.write_text("mine")
    _, complaint = process.communicate(timeout=120)
    assert process.returncode == 2 and b"never replaced" in complaint
    assert mine.read_text() == "mine"
    # Lines from a pipe cannot be had again, so their recording is kept.
    assert len(list(Path().glob("*unfinished*"))) == (option == "--record")


@pytest.mark.parametrize("name", SHARED)
def test_a_shared_folder_loses_nothing(desk, name):
    output = SHARED[name]
    for target in "mine/notes.txt", "mine/file", "mine/loop", "mine/locked", "mine/notes.txt/new":
        desk.refuses(output, target, "--overwrite")
    desk.refuses(output, output.input, "--overwrite")
    desk.refuses(output, f"{output.input}/new", "--overwrite", cause="an input")

    inside = Path("mine/photos", output.inside)
    for mine in "notes.txt", "deep":
        inside.symlink_to(f"../{mine}")
        desk.refuses(output, "mine/photos", "--overwrite")
        inside.unlink()
    inside.write_text("mine")
    desk.refuses(output, "mine/photos", "--overwrite")
    inside.unlink()

    desk.writes(output, "mine/folder", to="nothing")
    assert "resume" in name or is_there(inside)


@pytest.mark.parametrize("name", ["check --keep", "sweep --keep", "simctl-reports --output"])
def test_what_was_kept_in_a_shared_folder_is_replaced_only_when_asked(desk, name):
    desk.writes(SHARED[name], "new/folder")
    desk.refuses(SHARED[name], "new/folder", cause="--overwrite")
    desk.writes(SHARED[name], "new/folder", "--overwrite")


def test_a_save_that_appears_while_it_runs_needs_overwrite_too(desk):
    process = desk.start(Output("replay - --world {}", ""), "out", stdin=subprocess.PIPE)
    get_under_way(process)
    mine = files_in(shutil.copytree("save", "out"))
    assert b"--overwrite" in process.communicate(timeout=120)[1]
    assert (process.returncode, files_in("out")) == (2, mine)
