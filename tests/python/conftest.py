import pytest
import simctl


@pytest.fixture(autouse=True)
def _no_pack_and_a_folder_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setenv("SIMCTL_PACK", "")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def world():
    with simctl.Simulation(seed=1) as world:
        world.run("forceload add -16 -16 31 31")
        yield world
