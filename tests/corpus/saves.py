"""Comparing and editing whole saves, without simctl."""

import gzip
import io
import zlib
from pathlib import Path

import nbtlib

OVERWORLD = "dimensions/minecraft/overworld"
UNPACKERS = {1: gzip.decompress, 2: zlib.decompress, 3: bytes}


def records_of(path):
    """Each chunk's compression byte and bytes, and its timestamp, by its index in the region."""
    data, records = path.read_bytes() if path.exists() else b"", {}
    for index in range(1024):
        if start := int.from_bytes(data[index * 4 : index * 4 + 3], "big") * 4096:
            size = int.from_bytes(data[start : start + 4], "big")
            time = int.from_bytes(data[4096 + index * 4 : 4100 + index * 4], "big")
            records[index] = (data[start + 4 : start + 4 + size], time)
    return records


def write_records(path, records):
    header, body = bytearray(8192), b""
    for index, (record, time) in records.items():
        sectors = -(-(len(record) + 4) // 4096)
        location = (2 + len(body) // 4096) << 8 | sectors
        header[index * 4 : index * 4 + 4] = location.to_bytes(4, "big")
        header[4096 + index * 4 : 4100 + index * 4] = time.to_bytes(4, "big")
        body += (len(record).to_bytes(4, "big") + record).ljust(sectors * 4096, b"\0")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header + body)


def parsed(record):
    return nbtlib.File.parse(io.BytesIO(UNPACKERS[record[0]](record[1:])))


def encoded(chunk):
    buffer = io.BytesIO()
    nbtlib.File(chunk).write(buffer)
    return buffer.getvalue()


def place_of(save, kind, x, z, dimension=OVERWORLD):
    return Path(save) / dimension / kind / f"r.{x >> 5}.{z >> 5}.mca", x % 32 + z % 32 * 32


def read_chunk(save, kind, x, z, **where):
    """None if the folder `kind` lacks the chunk."""
    path, index = place_of(save, kind, x, z, **where)
    record = records_of(path).get(index)
    return parsed(record[0]) if record else None


def write_chunk(save, kind, x, z, chunk, time=1000, **where):
    path, index = place_of(save, kind, x, z, **where)
    write_records(path, records_of(path) | {index: (b"\2" + zlib.compress(encoded(chunk)), time)})


def tags_of(tag, path=""):
    """The type and the value of every tag in a tree, by its path."""
    if isinstance(tag, dict):
        children = [(f"{path}.{key}", child) for key, child in tag.items()]
    elif isinstance(tag, list):
        children = [(f"{path}[{index}]", child) for index, child in enumerate(tag)]
    else:
        return {path: (tag.tag_id, tag.tobytes() if hasattr(tag, "tobytes") else tag.unpack())}
    tags = {path: (tag.tag_id, None)}
    for inner, child in children:
        tags |= tags_of(child, inner)
    return tags


def changed_tags(before, after):
    old, new = tags_of(before), tags_of(after)
    return {path for path in old | new if old.get(path) != new.get(path)}


def changes(before, after):
    """The names of the files that differ, and for a region the kind and position of each chunk."""
    names = {path.relative_to(save) for save in (before, after) for path in Path(save).rglob("*")}
    found = set()
    for name in names:
        old, new = Path(before) / name, Path(after) / name
        if old.is_dir() or new.is_dir():
            continue
        if old.exists() and new.exists() and old.read_bytes() == new.read_bytes():
            continue
        chunks = set()
        if name.suffix == ".mca":
            was, now = records_of(old), records_of(new)
            x, z = (32 * int(part) for part in name.name.split(".")[1:3])
            chunks = {
                (name.parent.name, x + index % 32, z + index // 32)
                for index in was | now
                if was.get(index) != now.get(index)
            }
        found |= chunks or {str(name)}
    return found


def changed_chunks(before, after):
    return {change for change in changes(before, after) if isinstance(change, tuple)}
