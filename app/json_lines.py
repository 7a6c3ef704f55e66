"""A record as one line of JSON."""

from collections.abc import Mapping
from typing import Any

import msgspec

from chemlore.chemistry.model import Bands, Composition, Compound, ExactMass, MeltingPoint, Property, Spectrum
from chemlore.chemistry.recipes.model import Participant, Recipe
from chemlore.chemistry.recipes.reactions import reaction_smiles
from chemlore.documents.errors import InputError
from chemlore.nn.catalogue import Prediction
from chemlore.ontology.classes import classify
from chemlore.ontology.record import Record

# Every line has these keys, even that of a document that failed, so that programs need not test for them.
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
        "compounds": [_compound(compound, document.text, predictions) for compound in record.compounds],
        "recipes": [_recipe(recipe, record, smiles) for recipe in record.recipes],
        "findings": [_flat(f) for f in record.findings(predictions)],
        "sentences": [
            {**span._asdict(), "zone": zone} for span, zone in zip(record.sentences, record.zones, strict=True)
        ],
        "citations": [citation._asdict() for citation in record.citations],
        "outcomes": [{**o.sentence._asdict(), "success": o.success, "labels": o.labels} for o in record.outcomes],
    }


def _compound(compound: Compound, text: str, predictions: Mapping[str, Prediction]) -> dict[str, object]:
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
        "classes": classify(structure.smiles) if structure else (),
        "yield_percent": compound.value("yield"),
        "ir": _bands(compound, "IR", "wavenumber"),
        "uv": _bands(compound, "UV", "wavelength"),
        "ms": _bands(compound, "MS", "mz"),
        "hrms": next(map(_flat, compound.reported(ExactMass)), None),
        "chn": next(map(_flat, compound.reported(Composition)), None),
        "properties": [
            {**_flat(p), "value": p.value and p.value.middle, "text": p.span.of(text)}
            for p in compound.reported(Property)
        ],
    }


def _recipe(recipe: Recipe, record: Record, smiles: Mapping[int, str]) -> dict[str, object]:
    text = record.document.text

    def member(p: Participant) -> dict[str, object]:
        return {
            **_flat(p),
            "smiles": smiles.get(-1 if p.compound is None else p.compound),
            "amounts": [{"value": a.value, "unit": a.unit, "text": a.span.of(text)} for a in p.amounts],
        }

    return {
        **_flat(recipe),
        "reaction_smiles": reaction_smiles(recipe, record.compounds),
        "participants": list(map(member, recipe.participants)),
        "inherited": list(map(member, recipe.inherited)),
        "steps": [
            {**_flat(step), "conditions": [{**_flat(c), "text": c.span.of(text)} for c in step.conditions]}
            for step in recipe.steps
        ],
    }


def _flat(item: Any) -> dict[str, object]:
    """Its fields, with `start` and `end` in place of the span."""
    fields = msgspec.structs.asdict(item)
    return {**fields.pop("span")._asdict(), **fields}


def _bands(compound: Compound, technique: str, key: str) -> list[dict[str, object]]:
    """The bands of every such list, or for IR of the longest: a discussion may quote a few of them again."""
    lists = [report for report in compound.reported(Bands) if report.technique == technique]
    chosen = sorted(lists, key=lambda report: -len(report.bands))[:1] if technique == "IR" else lists
    return [
        {key: band.position, "remark": band.remark, **report.span._asdict()}
        for report in chosen
        for band in report.bands
    ]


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
