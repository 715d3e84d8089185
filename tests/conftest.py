import pytest
from support import Output, result, simctl, write_pack, write_session


@pytest.fixture
def play(tmp_path):
    """Replays the steps, whose expectations must all be judged and met."""

    def run(*steps, options=(), **header):
        session = write_session(tmp_path / "session.jsonl", *steps, **header)
        done = result("replay", session, "--strict", *options)
        assert done["summary"]["match"] == 1
        return done

    return run


@pytest.fixture
def data(tmp_path):
    """Gives the options for a data pack of these files. A name with no suffix is of a JSON file."""

    def options(files):
        named = {
            f"data/minecraft/{name}" + ("" if "." in name else ".json"): content
            for name, content in files.items()
        }
        return ("--pack", write_pack(tmp_path / "data.zip", named))

    return options


@pytest.fixture
def run(tmp_path):
    """Runs a scenario at night, and returns what it prints."""

    def run_scenario(*commands, moving=False, options=()):
        """A mob moves only if it has AI, whose lack the run then reports."""
        path = tmp_path / "scenario.txt"
        path.write_text("\n".join(["level flat", "preload 2", "time 18000", *commands]) + "\n")
        return Output(simctl("replay", path, *options, code=3 if moving else 0).stdout.splitlines())

    return run_scenario
