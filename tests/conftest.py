import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

import chemlore
from chemlore import cli

ROOT = Path(__file__).parents[1]

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capfd, monkeypatch, tmp_path):
    """The command line, in this process and an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CHEMLORE_LIBRARY", raising=False)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["chemlore", *map(str, arguments)])
        capfd.readouterr()
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        sys.stdout.flush()
        return Run(int(stopped.value.code or 0), *capfd.readouterr())

    return call


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def library(examples, tmp_path_factory):
    """The example papers. Tests must not change it."""
    library = chemlore.Library(tmp_path_factory.mktemp("examples") / "library")
    assert library.ingest(examples).added == 3
    return library


@pytest.fixture(scope="session")
def shared():
    """Reference data that may not be redistributed."""
    if not (data := ROOT.parent / "shared/data").is_dir():
        pytest.skip("needs the reference data in ../shared")
    return data


@pytest.fixture
def read(tmp_path):
    """The one document in a file of this name and content."""
    from chemlore.documents.sources import sources_in

    def call(name, content):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        (source,) = sources_in(path)
        if isinstance(source, chemlore.InputError):
            raise source
        return source.read()

    return call
