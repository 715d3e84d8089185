"""Naming output files."""

import hashlib
import json
import re


def name_for(*key: str) -> str:
    """Returns a file name, without a suffix, for a row, case or commit that `key` identifies.

    The name is safe in a path and in a URL whatever the key holds, and is the same at every commit.
    It starts with a readable form of the key's last part, and ends with a hash of the whole key.
    """
    words = re.sub(r"[^a-z0-9]+", "-", key[-1].lower())[-48:].strip("-")
    return f"{words or 'unnamed'}-{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:12]}"
