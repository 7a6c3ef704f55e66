"""Networks as compiled functions."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import jax
import platformdirs
from flax import nnx

# Compiling costs more than a short run does, so keep what is compiled, unless the program has its own cache.
if not jax.config.jax_compilation_cache_dir:
    jax.config.update("jax_compilation_cache_dir", str(platformdirs.user_cache_path("chemlore") / "jax"))
    jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)


def bind(function: Callable[..., Any], network: nnx.Module) -> Callable[..., Any]:
    """`function(network, ...)` with the weights as they are now. `nnx.jit` would walk the network at every call."""
    layout, state = nnx.split(network)
    weights, structure = jax.tree.flatten(state)
    return partial(_compiled(function, layout, structure), weights)


@lru_cache(maxsize=16)
def _compiled(function: Callable[..., Any], layout: Any, structure: Any) -> Any:
    return jax.jit(
        lambda weights, *inputs: function(nnx.merge(layout, jax.tree.unflatten(structure, weights)), *inputs)
    )
