"""Finding the commands in README.md and docs/, and typing them into a shell."""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from support import ENVIRONMENT, OPTIMISED, ROOT

PAGES = ["README.md", *sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("docs/**/*.md"))]

# An indented block is taken for commands unless it starts like one of these.
NOT_FOR_A_SHELL = (
    *("{", "[", "simctl digests", "status NAME", "let brick", "# gen --seed"),  # files
    *("gamerule", "tickingarea", "bot."),  # the game's console, and JavaScript
)
# `simctl merge` in a sentence only names a command.
IN_A_SENTENCE = r"`((?:simctl \w+|simctl-reports|scripts/[\w./-]+|npm|gh|java) [^`]+)`"
WITHOUT_ITS_PROGRAM = r"`(gen --seed\S* \d[^`]*)`"
OUTPUT = r" (?:-o|>|--trace|--csv|--snapshot|--record|--recover-order) ([\w./]+)"

# How each command that no test types begins, and why none does.
NOT_TYPED = {
    "scripts/test": "it is what runs the tests",
    "scripts/demo": "test_setup.py runs it",
    "scripts/build": "the demo starts with it",
    "export SIMCTL_PACK=$(scripts/fetch-vanilla)": "a download; its test serves one on loopback",
    "scripts/fetch-vanilla": "likewise",
    "pip install .": "test_wheel.py installs from a git URL",
    "pip install distributed": "a download; tests/requirements.txt has it",
    "pipx install ./reports": "it downloads Jinja2; test_command.py builds and runs the wheel",
    "npm install && npm test": "a download",
    "scripts/differential/": "it downloads its peer; test_differential.py has the rest",
    "scripts/bench": "it takes minutes, and downloads its peers",
    "scripts/fuzz": "it takes minutes, and a build of its own",
    "java -jar server.jar": "it needs the game",
    "gh pr comment": "it needs GitHub",
}

# The manual's jobs are sized for people.
SMALLER = {
    r'(--radius"?,? "?)(2|4|16)\b': r"\g<1>1",
    r"--radius [15]00\b": "--radius 1 --status noise",
    r"--area (-8,-8:7,7|-24,-16:23,7|0,0:31,31)": "--area -1,-1:0,0",
    r"100:123,123": "100:101,101",
    r"--seed-list 1:\d+": "--seed-list 1:2",
    r"--shards 256": "--shards 2",
    r"--positions 64": "--positions 2",
    r"simctl sweep door.jsonl": r"\g<0> --positions 2",
}


class Command(NamedTuple):
    text: str
    shown: list[str]  # the lines of output that follow a `$`


def blocks_of(text):
    """Each indented block as its lines, and each command in a sentence, in the page's order."""
    text = re.sub(r"(?ms)^```(json|c|python|text)$.*?^```$", "", text)
    assert "```" not in text, "commands go in indented blocks"
    pattern = rf"(?<=\n\n)((?: {{4}}.*\n+)+)|{IN_A_SENTENCE}|{WITHOUT_ITS_PROGRAM}"
    for block, whole, short in re.findall(pattern, re.sub(r"\\\n +", "", text)):
        if not block:
            yield [whole or f"simctl {short}"]
        for part in re.split(r"\n\n(?= +simctl )", block.rstrip()) if block else []:
            yield [line.strip() for line in part.splitlines() if line.strip()]


def commands_of(page):
    found = []
    for lines in blocks_of((ROOT / page).read_text()):
        if lines[0].startswith("$ "):
            found.append(Command(lines[0][2:], [line for line in lines[1:] if line != "..."]))
        elif not lines[0].startswith(NOT_FOR_A_SHELL):
            found += [Command(re.sub(r" +# .*", "", line), []) for line in lines]
    return found


def typed_commands_of(page):
    return [each for each in commands_of(page) if not each.text.startswith(tuple(NOT_TYPED))]


def rewritten(text, changes):
    for pattern, replacement in changes.items():
        text = re.sub(pattern, replacement, text)
    return text


def save_manifest(page):
    """The page's first block of JSON becomes simctl.json."""
    manifest = re.findall(r"(?s)```json\n(.*?)```", (ROOT / page).read_text())[0]
    Path("simctl.json").write_text(rewritten(manifest, SMALLER))


def save_session(page, path):
    Path(path).write_text("".join(re.findall(r"(?m)^    (\{.*\n)", (ROOT / page).read_text())))


def write_program(path, body):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f"#!/bin/bash\n{body}\n")
    Path(path).chmod(0o755)


def set_the_desk():
    """Gives the current folder what the manual takes for granted."""
    write_program("simctl", f'exec "{OPTIMISED}" "$@"')
    write_program(
        "simctl-reports", f'PYTHONPATH="{ROOT}/reports" exec python3 -B -m simctl_reports "$@"'
    )
    # The reader's own server, which is always right.
    write_program(
        "generate",
        'set -- "${@/#--out/--world}"; exec simctl gen --seed 1 --radius 0 "${@/#--until/--status}"',
    )
    for folder in "docs", "scripts":
        Path(folder).symlink_to(ROOT / folder)


def type_in(command, codes=(0,), **environment):
    """The current folder and the tests' Python come first on the path."""
    path = f"{Path.cwd()}:{Path(sys.executable).parent}:{ENVIRONMENT['PATH']}"
    inherited = {key: value for key, value in ENVIRONMENT.items() if not key.startswith("GIT_")}
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-ec", command],
        env=inherited | {"PATH": path, "CI": ""} | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode in codes, f"{command}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    assert "Traceback" not in done.stderr
    return done.stdout


def type_page(page, differing=(), changes=None, is_verbatim=True, unmeasured=(), **environment):
    """Types its commands in order, and gives what each printed.

    Those that hold a text of `differing` must exit 1, of `unmeasured` 3, and the rest 0. Each must
    leave its output files and, if `is_verbatim`, print what the page shows. `changes` fills in
    placeholders.
    """
    printed = {}
    for text, shown in typed_commands_of(page):
        typed = rewritten(text, SMALLER | (changes or {}))
        code = int(any(part in text for part in differing))
        code = 3 if any(part in text for part in unmeasured) else code
        printed[text] = type_in(typed, [code], **environment)
        for output in re.findall(OUTPUT + r"(?: |$)", typed):
            assert Path(output).stat().st_size > 0, typed
        lines = [line.strip() for line in printed[text].splitlines()]
        assert not is_verbatim or [line for line in shown if line in lines] == shown
    assert printed, f"{page} has no commands"
    return printed
