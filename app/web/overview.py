"""The front page: counts, the class tree, and measured against predicted melting points."""

import io
from collections import defaultdict

from flask import Blueprint, Response, render_template
from matplotlib.figure import Figure

from chemlore.ontology.classes import CLASSES
from chemlore.ontology.vocabulary import class_node
from chemlore.web.context import library, rows

blueprint = Blueprint("overview", __name__)


@blueprint.get("/")
def front() -> str:
    counts = {
        row["class"]: row["n"]
        for row in rows("SELECT ?class (COUNT(*) AS ?n) { ?c lore:inchikey [] ; a ?class } GROUP BY ?class")
    }
    sizes = {id: count for id in CLASSES if (count := counts.get(class_node(id).value))}
    below = defaultdict(list)
    for id in sorted(sizes, key=lambda id: CLASSES[id].label.lower()):
        for parent in CLASSES[id].parents or [""]:
            below[parent].append((id, CLASSES[id].label, sizes[id]))
    totals = library().counts()
    return render_template("overview.html", title="Library", totals=totals, below=below)


@blueprint.get("/agreement.png")
def agreement() -> Response:
    found = rows(
        "SELECT ?m ?p { [] lore:meltingPoint [ lore:celsius ?m ] ; lore:predictedMeltingPoint [ lore:celsius ?p ] }"
    )
    figure = Figure((4.5, 4.2), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "Measured melting point (°C)", "ylabel": "Predicted (°C)"})
    axes.scatter([row["m"] for row in found], [row["p"] for row in found], s=12, alpha=0.6, linewidths=0)
    axes.axline((100, 100), slope=1, color="grey", linewidth=1)
    figure.savefig(image := io.BytesIO(), format="png", dpi=120)
    return Response(image.getvalue(), mimetype="image/png")
