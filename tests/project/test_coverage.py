import subprocess
import sys

from support import ROOT


def test_the_page_of_blocks_is_current_and_whole():
    made = subprocess.check_output(
        [sys.executable, "-B", ROOT / "scripts/tables/block_page.py"], text=True
    )
    assert made == (ROOT / "docs/blocks.md").read_text()
    assert made.count("\n| ") == 1 + 1286
