"""Turn chemistry papers into a knowledge graph in which every fact points to its source text.

Names load on first use, since every import of a subpackage passes through here.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from chemlore.analysis import extract, extract_text
    from chemlore.checking import check
    from chemlore.chemistry.model import Compound
    from chemlore.chemistry.names import Resolution, resolve
    from chemlore.documents.errors import InputError
    from chemlore.export import dump
    from chemlore.ingestion import Summary
    from chemlore.library import Library
    from chemlore.nn.catalogue import Prediction
    from chemlore.ontology.record import Record
    from chemlore.predictions import predict
    from chemlore.training import train

_HOMES = {
    "Compound": "chemistry.model",
    "InputError": "documents.errors",
    "Library": "library",
    "Prediction": "nn.catalogue",
    "Record": "ontology.record",
    "Resolution": "chemistry.names",
    "Summary": "ingestion",
    "check": "checking",
    "dump": "export",
    "extract": "analysis",
    "extract_text": "analysis",
    "predict": "predictions",
    "resolve": "chemistry.names",
    "train": "training",
}
__all__ = [
    "Compound",
    "InputError",
    "Library",
    "Prediction",
    "Record",
    "Resolution",
    "Summary",
    "check",
    "dump",
    "extract",
    "extract_text",
    "predict",
    "resolve",
    "train",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'chemlore' has no attribute {name!r}")
    return getattr(import_module(f"chemlore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
