"""Pictures of molecules and reactions."""

from flask import Blueprint, Response, abort, request
from rdkit import Chem, rdBase
from rdkit.Chem import rdChemReactions
from rdkit.Chem.Draw import rdMolDraw2D

blueprint = Blueprint("drawings", __name__)

_LONGEST_DRAWN = 2000  # characters of SMILES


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
