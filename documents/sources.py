"""Finds the documents in the files, folders and archives that a user names."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from chemlore.documents.archives import is_archive, members
from chemlore.documents.characters import decode
from chemlore.documents.document import Document
from chemlore.documents.errors import InputError
from chemlore.documents.plain import read_plain, read_text
lazy from chemlore.documents.articles import read_xml
lazy from chemlore.documents.docx import read_docx
lazy from chemlore.documents.pdf import read_pdf
lazy from chemlore.documents.web import read_html, read_markdown

MAX_FILE_BYTES = 500_000_000
MAX_TEXT_BYTES = 20_000_000  # of one document in a format without pictures

# Behind lambdas, since naming a reader imports it.
_READERS: dict[tuple[str, ...], Callable[[], Callable[[bytes, object], Document]]] = {
    (".xml", ".nxml"): lambda: read_xml,
    (".html", ".htm", ".xhtml"): lambda: read_html,
    (".md", ".markdown"): lambda: read_markdown,
    (".pdf",): lambda: read_pdf,
    (".docx",): lambda: read_docx,
    (".txt", ".text"): lambda: read_text,
}
_JSON_LINES = ".jsonl", ".ndjson"
SUFFIXES = (*(suffix for suffixes in _READERS for suffix in suffixes), *_JSON_LINES)
# Lists of structures. A table is read only if it is named, since a folder of papers holds tables of all kinds.
STRUCTURES = ".cml", ".sdf", ".sd", ".mol", ".smi", ".smiles"
TABLES = ".csv", ".tsv", ".xlsx", ".xls", ".ods"
_READ = "PDF, XML, HTML, DOCX, Markdown, text (.txt), JSON Lines (.jsonl), a zip or tar of these, CML, SDF or SMILES"
UNKNOWN_FORMAT = f"not a format that chemlore reads: {_READ}"
NOTHING_TO_READ = f"holds no file that chemlore reads: {_READ}"
_NEXT_XML = re.compile(rb"(?<=>)\s*\n(?=<\?xml )")  # the USPTO's weekly files are many documents end to end


class Source(NamedTuple):
    """One document, not yet parsed: a whole file, a member of an archive, or the text of a row of JSON Lines."""

    path: Path
    row: str | None  # which of the file's documents
    suffix: str
    data: bytes

    def __str__(self) -> str:
        return str(self.path) if self.row is None else f"{self.path}, {self.row}"

    def digest(self) -> str:
        """Equal for copies of a file. Rows of JSON Lines with one text and two ids are two documents."""
        return hashlib.sha256(f"{self.row if self.suffix in _JSON_LINES else ''}\0".encode() + self.data).hexdigest()

    def read(self) -> Document:
        if len(self.data) > MAX_TEXT_BYTES and self.suffix not in {".pdf", ".docx"}:
            raise InputError(self, f"larger than the limit of {MAX_TEXT_BYTES // 10**6} MB for one document")
        if not self.data.strip():
            raise InputError(self, "has no text")
        if self.suffix in _JSON_LINES:
            document = read_plain(self.data.decode())
        else:
            read = next(reader() for suffixes, reader in _READERS.items() if self.suffix in suffixes)
            document = read(self.data, self)
        if not document.text.strip():
            raise InputError(self, "has no text")
        name = document.doi or document.patent or self.row or self.path.name
        return msgspec.structs.replace(document, id=name, path=str(self.path), row=self.row)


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
            folders[:] = sorted(n for n in folders if _is_seen(n, names) and Path(folder, n) != outside)
            for file in (Path(folder, name).resolve() for name in sorted(names) if _is_seen(name)):
                (
                    files
                    if _is_document(file.name) or is_archive(file.name) or file.suffix.lower() in STRUCTURES
                    else others
                ).append(file)
    return list(dict.fromkeys(files)), others


def _is_seen(name: str, beside: Iterable[str] = ()) -> bool:
    """Not hidden, nor Word's lock file, nor the folder of pictures and frames that a browser saves beside a page."""
    is_assets = name.endswith("_files") and any(f"{name[:-6]}{suffix}" in beside for suffix in (".html", ".htm"))
    return not (name.startswith((".", "~$", "__MACOSX")) or is_assets)


def _is_document(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and all(_is_seen(part) for part in Path(name).parts)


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
        if is_archive(path.name) and path.is_file():
            found = False
            for name, data in members(path, _is_document, MAX_FILE_BYTES):
                found = True
                yield from [data] if isinstance(data, InputError) else _documents(path, name, data)
            if not found:
                raise InputError(path, NOTHING_TO_READ)
        elif path.suffix.lower() not in SUFFIXES + STRUCTURES + TABLES and path.is_file():
            raise InputError(path, UNKNOWN_FORMAT)
        else:
            yield from _documents(path, None, read_bytes(path))
    except InputError as error:
        yield error.about(path.name.encode(errors="replace").decode())


def _documents(path: Path, member: str | None, data: bytes) -> Iterator[Source | InputError]:
    suffix, within = Path(member or path).suffix.lower(), f"{member}:" if member else ""
    if suffix in _JSON_LINES:
        yield from _rows(decode(data, path), path, within)
    elif suffix == ".xml" and len(parts := _NEXT_XML.split(data)) > 1:
        yield from (Source(path, f"{within}{number}", suffix, part) for number, part in enumerate(parts, 1))
    else:
        yield Source(path, member, suffix, data)


def _rows(text: str, path: Path, within: str) -> Iterator[Source | InputError]:
    seen = set()
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = msgspec.json.decode(line, type=_Row)
        except (msgspec.DecodeError, RecursionError) as error:
            yield InputError(f"{path}, {within}line {number}", f'not an object with "id" and "text": {error}')
            continue
        name = f"line-{number}" if row.id in (None, "") else str(row.id)
        if name in seen:
            yield InputError(f"{path}, {within}line {number}", f"the id {name} is used by an earlier line")
        else:
            seen.add(name)
            yield Source(path, within + name, _JSON_LINES[0], row.text.encode())
