"""What `cmake --install` and the packages leave is used from elsewhere."""

import os
import shutil
import subprocess
from pathlib import Path

import manual
import pytest
from support import ENVIRONMENT, OPTIMISED, result


def run(*words, **environment):
    return subprocess.check_output(words, text=True, env=ENVIRONMENT | environment)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", OPTIMISED.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="not measured: this is not Debian")
@pytest.mark.slow
def test_the_manuals_page_gives_a_program_two_packages_and_a_library(prefix, tmp_path, monkeypatch):
    """Nothing is installed on the machine: `sudo` unpacks under the current folder."""
    monkeypatch.chdir(tmp_path)
    manual.write_program(
        "sudo",
        '[[ $1 == cmake ]] && DESTDIR=installed exec "$@"\n'
        '"$@" --simulate --no-install-recommends && exec dpkg-deb -x "$3" deb',
    )
    Path("build").mkdir()
    for script in "cmake_install.cmake", "CPackConfig.cmake":
        shutil.copy(OPTIMISED.parent / script, "build")
    shutil.copytree(prefix / "share/doc/simctl/docs/examples/embed", "embed")
    manual.type_page("docs/installing.md", changes={"sudo apt-get": r"cd build; \g<0>"})
    manual.type_page(
        "docs/library.md",
        changes={
            "^cc column.c": "cc -Wall -Werror embed/column.c",
            r"^cmake -S \.": r"cd embed; \g<0>",
        },
        PKG_CONFIG_PATH=str(next(prefix.rglob("simctl.pc")).parent),
        CMAKE_PREFIX_PATH=str(prefix),
    )
    shown = run("./column", "42")
    assert run("embed/build/column", "42") == shown
    Path("embed/CMakeLists.txt").write_text(
        Path("embed/CMakeLists.txt").read_text().replace("simctl::simctl", "simctl::shared")
    )
    run("cmake", "--build", "embed/build", CMAKE_PREFIX_PATH=str(prefix))
    assert run("embed/build/column", "42") == shown
    assert "libsimctl.so" in run("ldd", "embed/build/column")
    y, name = shown.split()
    run("tar", "-xf", *Path("build").glob("*.tar.gz"), "--one-top-level=tar")
    for folder in "installed", "build/deb", "tar":
        program = next(Path(folder).rglob("bin/simctl"))
        block = result("show", "block", "--seed=42", f"--at=0,{y},0", program=program)
        assert block["history"][-1]["state"] == name
        assert (program.parents[1] / "include/simctl/generate.h").exists()
    assert "libzip" in run("dpkg-deb", "--field", *Path("build").glob("*.deb"), "Depends")


def test_the_man_page_and_the_completions_know_the_options(prefix):
    page = (prefix / "share/man/man1/simctl.1").read_text()
    assert r"\-\-skip\-crashes" in page
    assert r"simctl merge 1.part 2.part \-o merged.corpus" in page

    def complete(*words):
        script = (
            'source "$0"; COMP_WORDS=(simctl "$@"); COMP_CWORD=$#; _simctl; echo ${COMPREPLY[*]}'
        )
        return run(
            "bash", "-c", script, prefix / "share/bash-completion/completions/simctl", *words
        )

    assert complete("sh") == "shrink show\n"
    assert complete("sweep", "--po") == "--positions\n"
    assert complete("gen", "--po") == "\n"
    assert os.access(prefix / "bin/simctl-cluster", os.X_OK)
