"""A library's folder.

library.json     the format version, and which snapshot is current
records.sqlite   every document's record: the source of truth
models/          the user's own melting-point model, if the library uses one
graph/           an index that can be deleted and rebuilt: `live` for the writer, numbered snapshots for readers, and
                 `structures` for structure search
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
lazy from filelock import FileLock, Timeout

from chemlore.documents.errors import InputError
from chemlore.nn.catalogue import DEFAULT_MODEL

FORMAT = 1
_MANIFEST, _LOCK = "library.json", "writer.lock"


class Manifest(msgspec.Struct, frozen=True):
    format: int
    model: str = DEFAULT_MODEL  # a shipped model's name, or a path within the folder
    snapshot: int = 0
    mapping: int = 0  # the version of the mapping that built the graph
    predicted_by: str = ""  # the exact weights behind the graph's predictions
    id: str = ""  # by which a server that it is published to knows it


class BusyError(InputError):
    pass


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.records = path / "records.sqlite"
        self.graph = path / "graph"
        self.fingerprints = self.graph / "structures/index.sqlite"

    def manifest(self) -> Manifest:
        try:
            manifest = msgspec.json.decode((self.path / _MANIFEST).read_bytes(), type=Manifest)
        except FileNotFoundError, NotADirectoryError:
            cause = "not a chemlore library" if self.path.exists() else "there is no library here"
            raise InputError(self.path, f"{cause}; `chemlore ingest` makes one, and --library names another") from None
        except msgspec.DecodeError as error:
            raise InputError(self.path / _MANIFEST, f"damaged, or not chemlore's: {error}") from None
        if manifest.format > FORMAT:
            raise InputError(self.path, f"has format {manifest.format}, from a newer chemlore; upgrade to open it")
        return manifest

    def save(self, manifest: Manifest) -> None:
        partial = self.path / f"{_MANIFEST}.partial"
        partial.write_bytes(msgspec.json.encode(manifest))
        partial.replace(self.path / _MANIFEST)

    def model(self) -> str | Path:
        name = self.manifest().model
        return self.path / name if name.endswith(".npz") else name

    def create(self) -> None:
        """Make a library, unless there is one. A folder with anything else in it is refused."""
        if not (self.path / _MANIFEST).exists():
            ours = {f"{_MANIFEST}.partial", ".DS_Store"}
            if self.path.exists() and (self.path.is_file() or any(f.name not in ours for f in self.path.iterdir())):
                raise InputError(self.path, "not a chemlore library, and not empty; name a new folder with --library")
            self.path.mkdir(parents=True, exist_ok=True)
            self.save(Manifest(FORMAT))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For the one writer. The system releases the lock if the process dies."""
        self.manifest()
        lock = FileLock(self.path / _LOCK)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise BusyError(self.path, "another process is writing to this library; wait for it to end") from None
        try:
            yield
        finally:
            lock.release()
