"""Trees of arrays in `.npz` files, with their settings as JSON and nothing pickled."""

import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from flax import nnx
from numpy.typing import NDArray

from chemlore.documents.errors import InputError


def _name(path: tuple[Any, ...]) -> str:
    return jax.tree_util.keystr(path, simple=True, separator="/")


def save(path: Path, tree: object, settings: Mapping[str, object]) -> None:
    """Replaces `path` in one step, so that an interruption leaves the old file whole."""
    arrays: dict[str, Any] = {_name(key): leaf for key, leaf in jax.tree.leaves_with_path(tree)}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    with partial.open("wb") as file:
        np.savez(file, settings=json.dumps(settings), **arrays)
    partial.replace(path)


def load(path: Path, remedy: str) -> tuple[dict[str, NDArray[Any]], dict[str, Any]]:
    """The arrays by name, and the settings. `remedy` tells the user what to do about a damaged file."""
    try:
        with path.open("rb") as file, np.load(file) as archive:
            arrays = dict(archive)
        return arrays, json.loads(arrays.pop("settings").item())
    except OSError as error:
        raise InputError(path, f"{error.strerror}; {remedy}") from None
    except zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError:
        raise InputError(path, f"damaged, or not a chemlore weights file; {remedy}") from None


def restore[Tree](template: Tree, arrays: Mapping[str, NDArray[Any]]) -> Tree:
    """The saved arrays in the shape of `template`."""
    restored: Tree = jax.tree.map_with_path(lambda key, _: jnp.asarray(arrays[_name(key)]), template)
    return restored


def restore_network[Tree](build: Callable[..., Tree], arrays: Mapping[str, NDArray[Any]]) -> Tree:
    """The network that `build(rngs=...)` makes, with saved weights. Drawing random ones would cost more than a run."""
    layout, shapes = nnx.split(nnx.eval_shape(lambda: build(rngs=nnx.Rngs(0))))
    return nnx.merge(layout, restore(nnx.to_pure_dict(shapes), arrays))
