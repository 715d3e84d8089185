import pytest
from support import result, write_pack, write_session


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
