import io
import os
import signal

from distributed import Client, LocalCluster

from chemlore import Library


def quads(library):
    library.export(file := io.BytesIO(), "nquads")
    return sorted(file.getvalue().splitlines())


def test_a_cluster_that_loses_a_worker_gives_the_same_graph(library, examples, tmp_path, monkeypatch):
    monkeypatch.setattr("chemlore.workers._AHEAD", 1)  # so that the kill comes with work done, under way and to come
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
        "memory_limit": 0,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(done):
            if done > 0.6 and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        summary = Library(tmp_path).ingest(examples, scheduler=cluster.scheduler_address, progress=kill_one)
    assert (summary.added, summary.failures, victims) == (3, [], [])
    assert quads(Library(tmp_path)) == quads(library)
