"""The shared library against the public headers, as a compiler reads them."""

import json
import re
import subprocess

import pytest
from support import ROOT

INCLUDE = ROOT / "include"
HEADERS = sorted(INCLUDE.glob("simctl/*.h"))
LIBRARY = ROOT / "build/libsimctl.so"


def declared(source):
    """The functions and variables that a text declares and leaves to the library to define."""
    command = ["clang", "-xc", "-", f"-I{INCLUDE}", "-fsyntax-only", "-Xclang", "-ast-dump=json"]
    tree = json.loads(subprocess.check_output(command, input=source, text=True))
    return {
        node["name"]
        for node in tree["inner"]
        if node["kind"] in ("FunctionDecl", "VarDecl")
        and node.get("storageClass") != "static"
        and not node.get("isImplicit")
    }


def exported():
    listing = subprocess.check_output(["nm", "--dynamic", "--defined-only", LIBRARY], text=True)
    return {line.split()[-1] for line in listing.splitlines()}


def test_the_library_exports_what_the_headers_declare_and_nothing_else():
    everything = "".join(f'#include "{header}"\n' for header in HEADERS)
    assert exported() == declared(everything) == declared("#include <simctl/simctl.h>")
    assert declared(everything + "void sc_forgotten(void);") - exported() == {"sc_forgotten"}


@pytest.mark.parametrize("header", HEADERS, ids=lambda header: header.name)
def test_a_header_stands_alone_in_c_and_in_cpp(header):
    for language in ["gcc", "-xc", "-std=c11"], ["g++", "-xc++", "-std=c++11"]:
        flags = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", f"-I{INCLUDE}", "-"]
        subprocess.run([*language, *flags], input=f'#include "{header}"', text=True, check=True)


def undocumented(text):
    starts = r"(?:SC_API|typedef|enum|static inline) .*"
    return re.findall(rf"(?m)^(?!//).*\n({starts})", text)


def test_every_declaration_has_a_comment():
    assert not [line for header in HEADERS for line in undocumented(header.read_text())]
    assert undocumented("// One.\nSC_API int a(void);\nSC_API int b(void);") == [
        "SC_API int b(void);"
    ]


def test_cpp_links_every_function_and_runs_the_manuals_example(tmp_path):
    (example,) = re.findall(r"(?s)```c\n(.*?)```", (ROOT / "docs/library.md").read_text())
    addresses = ", ".join(f"(const void *)&{name}" for name in sorted(exported()))
    (tmp_path / "water.cpp").write_text(f"{example}const void *all[] = {{{addresses}}};\n")
    (tmp_path / "water.c").write_text(example)
    for compiler, source in ("g++", "water.cpp"), ("gcc", "water.c"):
        flags = ["-Wall", "-Werror", f"-I{INCLUDE}", LIBRARY, f"-Wl,-rpath,{LIBRARY.parent}"]
        subprocess.check_call([compiler, source, *flags, "-o", "water"], cwd=tmp_path)
        shown = subprocess.check_output([tmp_path / "water"], text=True)
        assert shown == "minecraft:water[level=7]\n"
