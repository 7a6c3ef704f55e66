import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from chemlore import InputError, Library
from chemlore.queries.remote import Server
from chemlore.queries.sparql import to_rows

EVERYTHING = "SELECT * { GRAPH ?g { ?s ?p ?o } FILTER (?g != <urn:chemlore:published>) }"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@pytest.fixture
def url():
    """Of a real, empty Oxigraph server."""
    port = free_port()
    command = [
        Path(sys.executable).with_name("oxigraph"),
        "serve",
        "--union-default-graph",
        "--bind",
        f"127.0.0.1:{port}",
    ]
    with subprocess.Popen(command) as server:
        for _ in range(200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/query"
        server.kill()


def quads(source):
    return {tuple(row) for row in source.evaluate(EVERYTHING, {}, to_rows)[1]}


def test_a_server_follows_the_library(url, examples, tmp_path, run):
    library = Library(tmp_path / "chemlore-library")
    library.ingest(examples)
    assert library.publish(url).is_union
    assert quads(Server(url)) == quads(library)
    assert run("query", "melting-points", "--endpoint", url) == run("query", "melting-points")
    assert "works only on a library" in run("query", "similar", "--param", "smiles=C", "--endpoint", url).err
    assert "0 sent" in run("publish", url).err

    library.remove(examples / "chalcones.xml")
    done = library.publish(url)
    assert done.removed > 1 and done.sent < done.unchanged
    assert quads(Server(url)) == quads(library)


def test_another_library_is_not_overwritten_unasked(url, tmp_path):
    one, other = Library(tmp_path / "one"), Library(tmp_path / "other")
    one.define("first")
    other.define("second")
    one.publish(url)
    with pytest.raises(InputError, match="holds another chemlore library"):
        other.publish(url)
    other.publish(url, replace=True)
    assert quads(Server(url)) == quads(other)


def test_a_wrong_address_is_named_without_its_password(url):
    with pytest.raises(InputError, match=r"^http://127.0.0.1:\d+/none: answered 404"):
        Server(url.replace("query", "none").replace("//", "//me:secret@")).evaluate("papers", {}, to_rows)
