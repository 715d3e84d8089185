import functools
import hashlib
import http.server
import json
import os
import subprocess
import sys
import threading

import pytest
from support import ROOT

JAR = b"the server's bytes"


@pytest.fixture
def mirror(tmp_path):
    """A manifest, a version and a jar, served on loopback."""
    site = tmp_path / "site"
    site.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def publish(name, data):
            (site / name).write_bytes(data)
            return {
                "url": f"http://127.0.0.1:{server.server_port}/{name}",
                "sha1": hashlib.sha1(data).hexdigest(),
            }

        version = publish(
            "26.2.json", json.dumps({"downloads": {"server": publish("server.jar", JAR)}}).encode()
        )
        manifest = publish(
            "manifest.json", json.dumps({"versions": [{"id": "26.2", **version}]}).encode()
        )
        command = [
            sys.executable,
            ROOT / "scripts/fetch-vanilla",
            "--manifest",
            manifest["url"],
            "-o",
            tmp_path / "out.jar",
        ]
        yield lambda *more: subprocess.run(
            [*command, *more],
            capture_output=True,
            text=True,
            env=os.environ | {"no_proxy": "127.0.0.1"},
        )
        server.shutdown()


def test_it_takes_a_version(mirror):
    assert "lists no version 26.3" in mirror("26.3").stderr
    assert mirror("26.2").returncode == 0


def test_it_downloads_once_and_prints_the_path(mirror, tmp_path):
    assert mirror().stdout == f"{tmp_path / 'out.jar'}\n"
    assert (tmp_path / "out.jar").read_bytes() == JAR
    (tmp_path / "site/server.jar").unlink()
    assert mirror().returncode == 0


@pytest.mark.parametrize(
    ("name", "cause"),
    [("server.jar", "SHA-1"), ("26.2.json", "SHA-1"), ("manifest.json", "not a version manifest")],
)
def test_a_damaged_download_leaves_nothing(mirror, tmp_path, name, cause):
    (tmp_path / "site" / name).write_bytes(b"damaged")
    done = mirror()
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert not list(tmp_path.glob("out*"))


def test_an_unknown_version_is_named(mirror):
    assert "no version 1.0" in mirror("--version", "1.0").stderr


def test_another_file_is_never_replaced(mirror, tmp_path):
    (tmp_path / "out.jar").write_bytes(b"mine")
    assert mirror().returncode == 2
    assert (tmp_path / "out.jar").read_bytes() == b"mine"
