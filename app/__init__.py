"""Turn chemistry papers into a knowledge graph in which every fact points to its source text.

Names load on first use, since every import of a subpackage passes through here.
"""

lazy from chemlore.analysis import extract, extract_text
lazy from chemlore.checking import check
lazy from chemlore.chemistry.model import Compound
lazy from chemlore.chemistry.names import Resolution, resolve
lazy from chemlore.documents.errors import InputError
lazy from chemlore.export import dump
lazy from chemlore.ingestion import Summary
lazy from chemlore.library import Library
lazy from chemlore.nn.catalogue import Prediction
lazy from chemlore.ontology.record import Record
lazy from chemlore.predictions import predict
lazy from chemlore.training import train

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
