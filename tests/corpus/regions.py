"""Region files, made and read without simctl."""

import gzip
import io
import struct
import zlib
from collections import UserDict

from nbt import nbt

PACKERS = {1: gzip.compress, 2: zlib.compress, 3: bytes}


def chunk_bytes(tag):
    buffer = io.BytesIO()
    tag.write_file(buffer=buffer)
    return buffer.getvalue()


class Region(UserDict):
    """Chunks by their index in a region. Parsing is slow, so each stays packed until it is used."""

    def __getitem__(self, index):
        if isinstance(self.data[index], bytes):
            self.data[index] = nbt.NBTFile(buffer=io.BytesIO(zlib.decompress(self.data[index])))
        return self.data[index]


def read_region(path):
    """The chunks must be zlib's."""
    data, chunks = path.read_bytes(), Region()
    for index in range(1024):
        if start := int.from_bytes(data[index * 4 : index * 4 + 3], "big") * 4096:
            (size,) = struct.unpack_from(">I", data, start)
            chunks[index] = data[start + 5 : start + 4 + size]
    return chunks


def write_region(path, chunks, compression=2, external=False, padded=True):
    """Only r.0.0.mca can be external."""
    header, body = bytearray(8192), bytearray()
    path.parent.mkdir(parents=True, exist_ok=True)
    for index, tag in getattr(chunks, "data", chunks).items():
        plain = zlib.decompress(tag) if isinstance(tag, bytes) else chunk_bytes(tag)
        packed = PACKERS[compression](plain)
        if external:
            path.with_name(f"c.{index % 32}.{index // 32}.mcc").write_bytes(packed)
        record = (
            struct.pack(">IB", 1, compression + 128)
            if external
            else struct.pack(">IB", len(packed) + 1, compression) + packed
        )
        body += bytes(-len(body) % 4096)
        struct.pack_into(
            ">I", header, index * 4, (2 + len(body) // 4096) << 8 | -(-len(record) // 4096)
        )
        body += record
    path.write_bytes(header + body + bytes(-len(body) % 4096 if padded else 0))
