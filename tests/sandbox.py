"""Running a program so that it can write to one folder and to nothing else."""

import stat
import subprocess
from functools import cache

from support import ENVIRONMENT


def confined(folder, *command):
    """The command line for that. Root loses its powers too, so that permissions hold."""
    mounts = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--bind", folder, folder]
    return ["bwrap", *mounts, "--cap-drop", "ALL", "--die-with-parent", *map(str, command)]


@cache
def obstacle():
    """Why nothing can be confined here, as in a container that forbids namespaces; or ""."""
    done = subprocess.run(confined("/tmp", "true"), capture_output=True, text=True, env=ENVIRONMENT)
    return done.stderr.strip()


def everything_in(folder):
    """What each path is: a file's bytes, a symlink's target, or else its type."""

    def content(path):
        kind = stat.S_IFMT(path.lstat().st_mode)
        readers = {stat.S_IFREG: path.read_bytes, stat.S_IFLNK: path.readlink}
        return readers[kind]() if kind in readers else kind

    return {path: content(path) for path in folder.rglob("*")}
