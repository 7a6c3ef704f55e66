"""A document's compounds, with their properties and spectra, as a CML module."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from lxml import etree

from chemlore.chemistry.model import Compound, Interval
from chemlore.chemistry.recipes.model import Recipe
from chemlore.cml.molecules import CML, connection_table
from chemlore.cml.notes import attributes, notes, source
from chemlore.cml.reactions import reaction
from chemlore.cml.reports import CELSIUS, report_element, scalar
from chemlore.documents.characters import printable
from chemlore.documents.document import Document
from chemlore.nn.catalogue import Prediction

Entry = tuple[Document, Sequence[Compound], Sequence[Recipe], Mapping[str, Prediction]]  # predictions are by InChIKey


def write_cml(entries: Iterable[Entry]) -> Iterator[str]:
    """The pieces of one CML file, a document at a time."""
    root = etree.tostring(CML.cml(""), encoding="unicode")
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{root.removesuffix("</cml>")}\n'
    for number, (document, compounds, recipes, predictions) in enumerate(entries, 1):
        molecules = (
            _molecule(
                compound,
                document.text,
                f"d{number}m{n}",
                predictions.get(compound.structure.inchikey) if compound.structure else None,
            )
            for n, compound in enumerate(compounds, 1)
        )
        reactions = (
            reaction(recipe, document.text, f"d{number}m", source(recipe.span, document.text)) for recipe in recipes
        )
        about = {"document": document.id, "doi": document.doi, "title": document.title, "year": document.year}
        module = CML.module(_metadata(about), *molecules, *reactions, id=f"d{number}")
        yield etree.tostring(module, encoding="unicode", pretty_print=True)
    yield "</cml>\n"


def _metadata(facts: Mapping[str, object]) -> Any:
    return CML.metadataList(
        *(CML.metadata(attributes(name=f"lore:{k}", content=v)) for k, v in facts.items() if v is not None)
    )


def _molecule(compound: Compound, text: str, identifier: str, prediction: Prediction | None) -> Any:
    molecule = CML.molecule(source(compound.span), id=identifier)
    if compound.name:
        molecule.append(CML.name(printable(compound.name), dictRef="lore:name"))
    if compound.label:
        molecule.append(CML.label(attributes(value=compound.label), dictRef="cmlDict:boldNo"))
    if structure := compound.structure:
        molecule.set("convention", "convention:molecular")
        molecule.extend(connection_table(structure.smiles))
        molecule.append(CML.formula(inline=structure.formula))
        molecule.append(CML.identifier(convention="lore:smiles", value=structure.smiles))
        molecule.append(CML.identifier(convention="lore:inchikey", value=structure.inchikey))
    molecule.extend(report_element(report, text) for report in compound.reports)
    if prediction:
        value = scalar(Interval(prediction.low_c, prediction.high_c), CELSIUS)
        value.text = str(prediction.tm_c)
        molecule.append(CML.property(value, notes(model=prediction.model), dictRef="lore:predictedMeltingPoint"))
    return molecule
