"""Write a folder of JSON files as a C array of sc_embedded_file. The build runs this."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import built_in_data
import rule_data
import supplements_data
from c_text import array, fields
from games import GAMES


def file_array(declaration: str, files: dict[str, Any]) -> str:
    # Reprinting the JSON keeps the pack's digest the same in a checkout with other line ends.
    rows = (fields(f'"{path}"', json.dumps(json.dumps(text))) for path, text in files.items())
    return array(declaration, [*rows, "{0}"])


def supplements(symbol: str, files_of: Callable[[str], dict[str, Any]]) -> str:
    names = [f"{symbol}_{index}" for index in range(len(GAMES))]
    return "".join(
        file_array(f"static const sc_embedded_file {name}[]", files_of(game))
        for name, game in zip(names, GAMES, strict=True)
    ) + array(f"const sc_embedded_file *const {symbol}[]", names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("symbol")
    parser.add_argument("output", type=Path)
    parser.add_argument("--tables", action="store_true", help="add what the tables define")
    options = parser.parse_args()
    files = {
        path.relative_to(options.folder).as_posix(): json.loads(path.read_bytes())
        for path in sorted(options.folder.rglob("*.json"))
    }
    source = '#include "sim/data/archive.h"\n'
    if options.tables:
        files |= built_in_data.files()
        source += file_array("const sc_embedded_file sc_rule_data_files[]", rule_data.files())
        source += supplements("sc_built_in_supplements", supplements_data.for_built_in_pack)
        source += supplements("sc_jar_supplements", supplements_data.for_jar)
    source += file_array(f"const sc_embedded_file {options.symbol}[]", files)
    options.output.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
