"""Analytical data and recipes as triples."""

from collections.abc import Sequence

from pyoxigraph import NamedNode

from chemlore.chemistry.model import Bands, Composition, ExactMass, MeltingPoint, Property, Report, Spectrum
from chemlore.chemistry.recipes.model import Recipe
from chemlore.chemistry.recipes.reactions import members, reaction_smiles
from chemlore.ontology.graphs import DocumentGraph
from chemlore.ontology.reaction_classes import classify_reaction
from chemlore.ontology.record import Record
from chemlore.ontology.vocabulary import class_node

_POSITIONS = {"IR": "wavenumber", "UV": "wavelength", "MS": "mz"}
_AMOUNTS = {"g": "grams", "mL": "millilitres", "mmol": "millimoles", "equiv": "equivalents"}


def add_report(graph: DocumentGraph, compound: NamedNode, report: Report) -> None:
    start = report.span.start
    match report:
        case MeltingPoint(value=value, literature=literature):
            node = graph.derived(f"mp-{start}", "MeltingPoint", report.span)
            graph.add(compound, meltingPoint=node)
            graph.add(
                node, celsius=value.middle, lowCelsius=value.low, highCelsius=value.high, decomposes=report.decomposes
            )
            graph.add(node, literatureCelsius=literature.middle if literature else None)
        case Spectrum():
            graph.add(compound, spectrum=_spectrum(graph, report))
        case Bands(technique=technique):
            node = graph.derived(f"bands-{start}", f"{technique}Spectrum", report.span)
            graph.add(compound, spectrum=node)
            for position in {band.position for band in report.bands}:
                graph.add(node, **{_POSITIONS[technique]: position})
        case ExactMass():
            node = graph.derived(f"hrms-{start}", "ExactMass", report.span)
            graph.add(compound, exactMass=node)
            graph.add(node, found=report.found, calculated=report.calcd, printedFormula=report.formula, ion=report.ion)
        case Composition(found=found, calcd=calcd):
            for element in found | calcd:
                node = graph.derived(f"chn-{start}-{element}", "ElementContent", report.span)
                graph.add(compound, content=node)
                graph.add(
                    node,
                    element=element,
                    found=found.get(element),
                    calculated=calcd.get(element),
                    printedFormula=report.formula,
                )
        case Property(kind=kind, value=number):
            node = graph.derived(f"{kind}-{start}", "Property", report.span)
            graph.add(compound, property=node)
            graph.add(node, kind=kind, value=number.middle if number else None, conditions=report.conditions)


def _spectrum(graph: DocumentGraph, spectrum: Spectrum) -> NamedNode:
    node = graph.derived(f"nmr-{spectrum.span.start}", "NMRSpectrum", spectrum.span)
    graph.add(node, nucleus=spectrum.nucleus, megahertz=spectrum.mhz, solvent=spectrum.solvent)
    for number, peak in enumerate(spectrum.peaks, 1):
        signal = graph.node(f"nmr-{spectrum.span.start}-{number}", "Peak")
        graph.add(node, peak=signal)
        graph.add(signal, shift=peak.shift, lowShift=peak.low, highShift=peak.high, integral=peak.integral)
        graph.add(signal, multiplicity=peak.multiplicity, assignment=peak.assignment)
        for coupling in dict.fromkeys(peak.j):
            graph.add(signal, coupling=coupling)
    for span in spectrum.unread:
        graph.add(node, unreadPeak=graph.span(span))
    return node


def add_recipe(graph: DocumentGraph, recipe: Recipe, record: Record, nodes: Sequence[NamedNode]) -> None:
    name = f"reaction-{recipe.span.start}"
    reaction = graph.derived(name, "Reaction", recipe.span)
    graph.add(reaction, yieldPercent=recipe.yield_percent)
    if recipe.follows is not None:
        graph.add(reaction, follows=graph.iri(f"reaction-{record.recipes[recipe.follows].span.start}"))
    for covered in dict.fromkeys(nodes[index] for index in recipe.covers):
        graph.add(reaction, covers=covered)
    if smiles := reaction_smiles(recipe, record.compounds):
        graph.add(reaction, reactionSmiles=smiles)
        graph.type(reaction, *map(class_node, classify_reaction(smiles)))
    for role in "reactant", "product":
        for index in members(recipe, role):
            graph.add(reaction, **{role: nodes[index]})
    for member in recipe.participants + recipe.inherited:
        if member.role != "workup" or member.amounts:
            node = graph.derived(f"{name}-participant-{member.span.start}", "Participant", member.span)
            graph.add(reaction, participant=node)
            graph.add(node, role=member.role, substance=None if member.compound is None else nodes[member.compound])
            graph.add(
                node, **{term: amount.value for unit, term in _AMOUNTS.items() if (amount := member.amount(unit))}
            )
    for number, step in enumerate(recipe.steps, 1):
        node = graph.node(f"{name}-{number}", "Step")
        graph.add(reaction, step=node)
        graph.add(node, position=number, action=step.action, phase=step.phase)
        for member in recipe.having("workup", "solvent") if step.action == "crystallise" else ():
            if step.span.start < member.span.start < step.clause.end:
                graph.add(reaction, crystallisedFrom=graph.span(member.span))
        values = {c.kind: c.value.middle for c in step.conditions if c.value}
        graph.add(node, stepCelsius=values.get("temperature"), minutes=values.get("time"))
        for word in {c.span.of(graph.text).lower() for c in step.conditions if c.kind in {"Methods", "Apparatus"}}:
            graph.add(node, uses=word)
