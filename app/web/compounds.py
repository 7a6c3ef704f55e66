"""Browsing compounds, and the page of one."""

import tomllib
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request
from rdkit import Chem, rdBase
from rdkit.Chem import rdChemReactions
from rdkit.Chem.Draw import rdMolDraw2D

from chemlore.ontology.classes import CLASSES, classify, narrowest
from chemlore.ontology.vocabulary import class_node
from chemlore.web.context import paged, rows

blueprint = Blueprint("compounds", __name__)

_ABOUT = tomllib.loads(Path(__file__).with_name("compound.toml").read_text("utf-8"))
_FILTERS = {
    "name": "FILTER EXISTS { ?c lore:name|lore:synonym ?known FILTER CONTAINS(LCASE(?known), LCASE($name)) }",
    "pattern": "FILTER lore:hasSubstructure(?smiles, $pattern)",
    "low": "FILTER (?celsius >= $low)",
    "high": "FILTER (?celsius <= $high)",
}
_LONGEST_DRAWN = 2000  # characters of SMILES


@blueprint.get("/compounds")
def browse() -> str:
    given = {key: request.args.get(key, None, float if key in {"low", "high"} else str.strip) for key in _FILTERS}
    given = {key: value for key, value in given.items() if value not in {None, ""}}
    id = request.args.get("class", "")
    if id and id not in CLASSES:
        abort(404)
    found = rows(
        f"""SELECT ?key ?smiles ?name (MIN(?celsius) AS ?mp) {{
          ?c {f"a {class_node(id)} ;" if id else ""} lore:inchikey ?key ; lore:smiles ?smiles .
          OPTIONAL {{ ?c lore:name ?name }} OPTIONAL {{ ?c lore:meltingPoint [ lore:celsius ?celsius ] }}
          {" ".join(_FILTERS[key] for key in given)} }} GROUP BY ?key ?smiles ?name""",
        **given,
    )
    found.sort(key=lambda row: (row["mp"] is None, (row["name"] or "").lower(), row["key"]))
    around = {
        "Broader": CLASSES[id].parents if id else (),
        "Narrower": [other for other in CLASSES if id in CLASSES[other].parents],
    }
    title = CLASSES[id].label.capitalize() if id else "Compounds"
    return render_template("compounds.html", title=title, around=around, classes=CLASSES, **paged(found))


@blueprint.get("/compound/<key>")
def compound(key: str) -> str:
    found = {name: rows(query, key=key) for name, query in _ABOUT.items()}
    (identity,) = found.pop("identity") or abort(404)
    classes = {id: CLASSES[id].label for id in narrowest(classify(identity["smiles"]))}
    return render_template(
        "compound.html", title=identity["name"] or key, key=key, identity=identity, classes=classes, **found
    )


@blueprint.get("/drawing.svg")
def drawing() -> Response:
    """Of a molecule's or a reaction's SMILES."""
    smiles = request.args["smiles"]
    reactants, _, products = [*smiles.split(">"), "", ""][:3]
    with rdBase.BlockLogs():
        if len(smiles) > _LONGEST_DRAWN or None in (Chem.MolFromSmiles(reactants), Chem.MolFromSmiles(products)):
            abort(400)
    canvas = rdMolDraw2D.MolDraw2DSVG(*((760, 170) if products else (260, 180)))
    if products:
        canvas.DrawReaction(rdChemReactions.ReactionFromSmarts(f"{reactants}>>{products}", useSmiles=True))
    else:
        rdMolDraw2D.PrepareAndDrawMolecule(canvas, Chem.MolFromSmiles(smiles))
    canvas.FinishDrawing()
    return Response(canvas.GetDrawingText(), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=86400"})
