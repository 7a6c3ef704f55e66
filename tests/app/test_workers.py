import os
import time

from chemlore import InputError, workers


def test_a_worker_that_dies_costs_one_item():
    first, second = workers.in_order(os._exit, [3, 4], jobs=2)
    assert (first.args[0], second.args[0]) == ("3", "4")
    assert "died (status 3)" in first.cause


def test_a_worker_that_hangs_costs_one_item(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE", 2)
    results = list(workers.in_order(time.sleep, [0, 600, 0, 0], jobs=2))
    assert [isinstance(result, InputError) for result in results] == [False, True, False, False]
