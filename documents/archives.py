"""The files in zip and tar archives, read in memory: nothing is unpacked to disk."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from chemlore.documents.errors import InputError

MAX_EXPANSION = 200  # times the archive's size; text compresses about tenfold

_DAMAGE = zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError


def is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz"))


def members(path: Path, wanted: Callable[[str], bool], largest: int) -> Iterator[tuple[str, bytes | InputError]]:
    """The name and content of each wanted file of at most `largest` bytes. Archives inside are not opened."""
    allowance = max(largest // 5, MAX_EXPANSION * path.stat().st_size)
    try:
        for name, size, open_member in _entries(path):
            name = name.encode(errors="replace").decode().removeprefix("./")
            if (allowance := allowance - size) < 0:
                raise InputError(path, f"expands past the limit of {MAX_EXPANSION} times its size")
            if wanted(name):
                yield (
                    name,
                    _content(f"{path}, {name}", open_member)
                    if size <= largest
                    else InputError(f"{path}, {name}", f"larger than the limit of {largest // 10**6} MB"),
                )
    except _DAMAGE as error:
        raise InputError(path, f"a damaged archive: {error}") from None


def _entries(path: Path) -> Iterator[tuple[str, int, Callable[[], IO[bytes] | None]]]:
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as package:
            yield from (
                (m.filename, m.file_size, partial(package.open, m)) for m in package.infolist() if not m.is_dir()
            )
    else:
        with tarfile.open(path) as tape:
            yield from ((m.name, m.size, partial(tape.extractfile, m)) for m in tape if m.isfile())


def _content(source: str, open_member: Callable[[], IO[bytes] | None]) -> bytes | InputError:
    try:
        file = open_member()
        return file.read() if file else b""
    except _DAMAGE as error:
        return InputError(source, f"damaged, or locked with a password: {error}")
