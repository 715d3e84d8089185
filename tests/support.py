"""Running simctl as a user does, and making its inputs."""

import json
import os
import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
CAPTURES = Path(os.environ.get("SIMCTL_CAPTURES", ROOT.parent / "shared/vanilla"))
PACK = CAPTURES / "pack-26.2.zip"
PACKS = {
    "26.3": CAPTURES / "26.3/pack-26.3-rebuilt.zip",
    "26.2": PACK,
    "26.1": CAPTURES / "older/pack-26.1.zip",
    "1.21.11": CAPTURES / "older/pack-1.21.11.zip",
}
OPTIMISED = ROOT / "build/simctl"
SANITIZED = Path(os.environ.get("SIMCTL_UNDER_TEST", ROOT / "build/sanitized/simctl"))

needs_captures = pytest.mark.skipif(
    not CAPTURES.is_dir(), reason=f"not measured: the vanilla captures are not in {CAPTURES}"
)

# A sanitizer's own exit code would pass for "a difference".
ENVIRONMENT = {
    **os.environ,
    "SIMCTL_PACK": "",
    "ASAN_OPTIONS": "exitcode=99",
    "UBSAN_OPTIONS": "exitcode=99",
}


def simctl(*arguments, code=0, program=SANITIZED, **environment):
    done = subprocess.run(
        [program, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=ENVIRONMENT | environment,
        timeout=600,
    )
    assert done.returncode == code, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def fast(*words, **settings):
    return simctl(*words, program=OPTIMISED, **settings)


def result(*arguments, **options):
    return json.loads(simctl(*arguments, "--format", "json", **options).stdout)


def first_difference(*arguments, **options):
    cases = result(*arguments, code=1, **options)["cases"]
    return next(case for case in cases if case["verdict"] == "differs")["differences"][0]


def refusal(*arguments, code=2):
    return simctl(*arguments, code=code).stderr


def write_session(path, *steps, load="forceload add -16 -16 31 31", **header):
    """A step is a command, a number of ticks to wait, (position, block) to expect, or a line."""
    lines, tick = [{"simctl_session": 1, "seed": "1", "world": "void", **header}], 0
    for step in (load, *steps) if load else steps:
        if isinstance(step, int):
            tick += step
        elif isinstance(step, str):
            lines.append({"tick": tick, "run": step})
        elif isinstance(step, dict):
            lines.append({"tick": tick, **step})
        else:
            lines.append({"tick": tick, "expect": {"block": step[0], "is": step[1]}})
    lines[0].setdefault("ticks", tick)
    if lines[0]["seed"] is None:
        del lines[0]["seed"]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def write_manifest(*rows, path="simctl.json", **fields):
    Path(path).write_text(json.dumps({"simctl_suite": 1, "rows": rows, **fields}))


def write_pack(path, files):
    """A zip if the path has a suffix, else a folder."""
    contents = {
        name: value if isinstance(value, str | bytes) else json.dumps(value)
        for name, value in files.items()
    }
    if path.suffix:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in contents.items():
                archive.writestr(name, content)
        return path
    for name, content in contents.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(content, newline="")
    return path


def files_in(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def drop_rings(save):
    """Takes the rings out of a save that simctl wrote, which leaves just the chunks asked for."""
    provenance = json.loads((save / "simctl.json").read_text())
    for dimension, areas in provenance.pop("rings", {}).items():
        name = dimension.removeprefix("minecraft:")
        old = {"overworld": "", "the_nether": "DIM-1", "the_end": "DIM1"}[name]
        folder = save / (f"dimensions/minecraft/{name}" if (save / "dimensions").exists() else old)
        for path in folder.glob("region/r.*.mca"):
            data = bytearray(path.read_bytes())
            left, top = (32 * int(part) for part in path.name.split(".")[1:3])
            for x0, z0, x1, z1 in areas:
                first, end = max(x0 - left, 0), min(x1 - left + 1, 32)
                for z in range(max(z0 - top, 0), min(z1 - top + 1, 32) if first < end else 0):
                    data[128 * z + 4 * first : 128 * z + 4 * end] = bytes(4 * (end - first))
            path.write_bytes(data)
            if not any(data[:4096]):
                path.unlink()
    (save / "simctl.json").write_text(json.dumps(provenance))
    return save


def query(command, value):
    """A step that expects a command's result."""
    return {"expect": {"query": command, "is": value}}


def flier(name, pos):
    """A step that brings in a player who stays where it is put."""
    return {"join": name, "at": pos, "state": {"is_flying": True}}


def line_fields(line):
    return dict(word.split("=", 1) for word in line.split()[3:] if "=" in word)


class Output:
    def __init__(self, lines):
        self.lines = lines

    def of(self, name, *keys):
        """Those fields of the entity, once for each time that it was dumped."""
        found = (line_fields(line) for line in self.lines if line.split()[1:2] == [name])
        return [" ".join(each[key] for key in keys) for each in found if keys[0] in each]

    def starting(self, word):
        return [line for line in self.lines if line.startswith(word)]
