"""A record as one line of JSON."""

from collections.abc import Mapping

import msgspec

from chemlore.chemistry.model import Compound, MeltingPoint, Spectrum
from chemlore.documents.errors import InputError
from chemlore.nn.catalogue import Prediction
from chemlore.ontology.record import Record

# Every line has every key, even those of analyses that chemlore does not make, so that programs need not test for them.
_LISTS = ("mentions", "compounds", "recipes", "sentences", "citations", "outcomes", "findings")


def json_line(record: Record | InputError, predictions: Mapping[str, Prediction]) -> str:
    line = _record(record, predictions) if isinstance(record, Record) else {"id": record.id, "error": str(record)}
    return msgspec.json.encode({"id": None, "text": None, **dict.fromkeys(_LISTS, ()), **line}).decode() + "\n"


def _record(record: Record, predictions: Mapping[str, Prediction]) -> dict[str, object]:
    document = record.document
    smiles = {i: compound.structure.smiles for i, compound in enumerate(record.compounds) if compound.structure}
    return {
        **{key: getattr(document, key) for key in ("id", "text", "doi", "patent", "title", "authors", "year")},
        "notice": document.notice or None,
        "sections": [{**s._asdict(), "heading": s.heading and s.heading.of(document.text)} for s in document.sections],
        "references": [reference._asdict() for reference in document.references],
        "mentions": [
            {**msgspec.structs.asdict(m), "smiles": smiles.get(-1 if m.compound is None else m.compound)}
            for m in record.mentions
        ],
        "compounds": [_compound(compound, predictions) for compound in record.compounds],
        "sentences": [{**span._asdict(), "zone": None} for span in record.sentences],
        "citations": [{**citation._asdict(), "function": None} for citation in document.citations],
    }


def _compound(compound: Compound, predictions: Mapping[str, Prediction]) -> dict[str, object]:
    structure = compound.structure
    prediction = predictions[structure.inchikey] if structure else None
    melting_points = [_melting_point(report) for report in compound.melting_points]
    return {
        **{key: getattr(compound, key) or None for key in ("name", "label", "source", "note")},
        **{key: getattr(structure, key, None) for key in ("smiles", "inchikey", "formula")},
        **compound.span._asdict(),
        "mp": melting_points[0] if melting_points else None,
        "other_mp": melting_points[1:],
        "nmr": [_spectrum(spectrum) for spectrum in compound.spectra],
        "predicted_tm": {key: getattr(prediction, key) for key in ("tm_c", "low_c", "high_c", "model")}
        if prediction and not prediction.note
        else None,
        "classes": (),
        "yield_percent": None,
        "ir": (),
        "ms": (),
        "hrms": None,
        "chn": None,
    }


def _melting_point(report: MeltingPoint) -> dict[str, object]:
    return {
        **msgspec.structs.asdict(report.value),
        "decomposes": report.decomposes,
        "literature": report.literature,
        **report.span._asdict(),
    }


def _spectrum(spectrum: Spectrum) -> dict[str, object]:
    return {
        **{key: getattr(spectrum, key) for key in ("nucleus", "mhz", "solvent")},
        "peaks": [msgspec.structs.asdict(peak) for peak in spectrum.peaks],
        "unread": [span._asdict() for span in spectrum.unread],
        **spectrum.span._asdict(),
    }
