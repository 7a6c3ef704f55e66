"""The front page: counts, the class tree, and measured against predicted melting points."""

import io
from collections import defaultdict

from flask import Blueprint, Response, render_template
from matplotlib.figure import Figure

from chemlore.web.compounds import class_sizes
from chemlore.web.context import library, rows

blueprint = Blueprint("overview", __name__)


@blueprint.get("/")
def front() -> str:
    sizes, taxonomy, below = class_sizes(), library().taxonomy(), defaultdict(list)
    for id in sorted(sizes.keys() & taxonomy.labels, key=lambda id: (-sizes[id], id)):
        # Classes that are above each other are equivalent, and neither is listed under the other.
        for parent in [p for p in taxonomy.parents[id] if id not in taxonomy.lineage(p)] or [""]:
            below[parent].append((id, taxonomy.labels[id], sizes[id]))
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
