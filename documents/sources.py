"""Finds the documents in the files and folders that a user names."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from chemlore.documents.characters import decode
from chemlore.documents.document import Document
from chemlore.documents.errors import InputError
from chemlore.documents.jats import read_jats
from chemlore.documents.plain import read_plain

MAX_FILE_BYTES = 500_000_000
MAX_DOCUMENT_BYTES = 20_000_000
FORMATS = {".xml": "jats", ".nxml": "jats", ".txt": "text", ".text": "text", ".jsonl": "jsonl", ".ndjson": "jsonl"}
_READ = "JATS (.xml, .nxml), text (.txt) or JSON Lines (.jsonl)"
UNKNOWN_FORMAT = f"not a format that chemlore reads: {_READ}"
NOTHING_TO_READ = f"holds no file that chemlore reads: {_READ}"


class Source(NamedTuple):
    """One document, not yet parsed: a whole file, or the text of one row of a JSON Lines file."""

    path: Path
    row: str | None
    data: bytes

    def __str__(self) -> str:
        return str(self.path) if self.row is None else f"{self.path}, id {self.row}"

    def digest(self) -> str:
        return hashlib.sha256(f"{self.row}\0".encode() + self.data).hexdigest()

    def read(self) -> Document:
        if len(self.data) > MAX_DOCUMENT_BYTES:
            raise InputError(self, f"larger than the limit of {MAX_DOCUMENT_BYTES // 10**6} MB for one document")
        if self.row is not None:
            text = self.data.decode()
        elif FORMATS[self.path.suffix.lower()] == "jats":
            return read_jats(self.data, self.path)
        else:
            text = decode(self.data, self)
        if not text.strip():
            raise InputError(self, "has no text")
        return read_plain(text, id=self.row or self.path.name, path=str(self.path), row=self.row)


class _Row(msgspec.Struct):
    text: str
    id: str | int | None = None


def find_files(paths: Iterable[str | Path], outside: Path | None = None) -> tuple[list[Path], list[Path]]:
    """Absolute paths of the files to read, and of those that were passed over in folders for their format.

    Hidden files and folders are left out, and so is the folder `outside`.
    """
    files, others = list[Path](), list[Path]()
    for path in (Path(given).expanduser().resolve() for given in paths):
        if not path.is_dir():
            files.append(path)
            continue
        # A folder that cannot be listed is kept as a file, so that reading it reports the cause.
        for folder, folders, names in os.walk(path, onerror=lambda error: files.append(Path(error.filename))):
            folders[:] = sorted(name for name in folders if not name.startswith(".") and Path(folder, name) != outside)
            for file in (Path(folder, name).resolve() for name in sorted(names) if not name.startswith(".")):
                (files if file.suffix.lower() in FORMATS else others).append(file)
    return list(dict.fromkeys(files)), others


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            data = b"" if too_large else file.read()
    except OSError as error:
        raise InputError(path, error.strerror) from None
    if too_large:
        raise InputError(path, f"larger than the limit of {MAX_FILE_BYTES // 10**6} MB; split it")
    if not data or data.isspace():
        raise InputError(path, "the file is empty")
    return data


def sources_in(path: Path) -> Iterator[Source | InputError]:
    """Each document of the file in order, or the reason why it cannot be had."""
    try:
        if os.fsencode(path).decode(errors="replace") != str(path):
            raise InputError(ascii(str(path)), "the file's name is not valid UTF-8; rename it")
        if path.suffix.lower() not in FORMATS and path.is_file():
            raise InputError(path, UNKNOWN_FORMAT)
        data = read_bytes(path)
        if FORMATS.get(path.suffix.lower()) == "jsonl":
            yield from _rows(decode(data, path), path)
        else:
            yield Source(path, None, data)
    except InputError as error:
        yield error.about(path.name.encode(errors="replace").decode())


def _rows(text: str, path: Path) -> Iterator[Source | InputError]:
    seen = set()
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = msgspec.json.decode(line, type=_Row)
        except (msgspec.DecodeError, RecursionError) as error:
            yield InputError(f"{path}, line {number}", f'not an object with "id" and "text": {error}')
            continue
        name = f"line-{number}" if row.id in (None, "") else str(row.id)
        if name in seen:
            yield InputError(f"{path}, line {number}", f"the id {name} is used by an earlier line")
        else:
            seen.add(name)
            yield Source(path, name, row.text.encode())
