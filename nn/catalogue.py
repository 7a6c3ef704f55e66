"""Which melting-point models there are, and what they answer. Importing this does not load JAX."""

import hashlib
from functools import lru_cache
from pathlib import Path

import msgspec

from chemlore.documents.errors import InputError
lazy from chemlore.nn.melting import MeltingModel

SHIPPED = ("graph-lstm", "smiles-lstm")
DEFAULT_MODEL = SHIPPED[0]
WEIGHTS = Path(__file__).with_name("weights")


class Prediction(msgspec.Struct, frozen=True):
    """A predicted melting point and its 90% interval. `note` says why a value is missing or not to be relied on."""

    smiles: str
    tm_c: float | None
    low_c: float | None
    high_c: float | None
    note: str
    model: str


def locate(model: str | Path) -> Path:
    if model in SHIPPED:
        return WEIGHTS / f"{model}.npz"
    if not Path(model).is_file():
        raise InputError(model, f"no such model; give {', '.join(SHIPPED)} or a file written by `chemlore train`")
    return Path(model)


def load_model(model: str | Path) -> MeltingModel:
    """A shipped model by name, or a weights file, loaded once."""
    return _loaded(model, identify(model))


@lru_cache(maxsize=4)
def _loaded(model: str | Path, identity: str) -> MeltingModel:
    return MeltingModel.load(locate(model), identity)


def identify(model: str | Path) -> str:
    """A name that changes whenever the weights do, such as `graph-lstm@1f3a9c0e`."""
    path = locate(model)
    return f"{path.stem}@{hashlib.sha256(path.read_bytes()).hexdigest()[:8]}"
