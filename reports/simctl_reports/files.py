"""Naming output files."""

import hashlib
import json
import re


def name_for(*key: str) -> str:
    """Safe in a path and a URL whatever the key holds, and the same at every commit."""
    words = re.sub(r"[^a-z0-9]+", "-", key[-1].lower())[-48:].strip("-")
    return f"{words or 'unnamed'}-{hashlib.sha256(json.dumps(key).encode()).hexdigest()[:12]}"
