"""Writes the public headers as one text that cffi can read, which has no preprocessor.

Usage: declarations.py INCLUDE_FOLDER OUTPUT
"""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r"#include <(simctl/\w+\.h)>")
LEFT_OUT = [
    r"//.*",
    r"(?s)#ifdef __cplusplus.*?#endif",
    r"(?m)^#.*",
    r"(?ms)^static inline.*?^}",
    r"SC_API ",
]


def declarations(folder: Path, header: str, seen: set[str]) -> str:
    """The declarations of a header, after those of the headers that it includes."""
    if header in seen:
        return ""
    seen.add(header)
    text = (folder / header).read_text(encoding="utf-8")
    included = "".join(declarations(folder, name, seen) for name in INCLUDE.findall(text))
    for pattern in LEFT_OUT:
        text = re.sub(pattern, "", text)
    return included + re.sub(r"\s*\n", "\n", text)


if __name__ == "__main__":
    whole = declarations(Path(sys.argv[1]), "simctl/simctl.h", set())
    Path(sys.argv[2]).write_text(whole, encoding="utf-8")
