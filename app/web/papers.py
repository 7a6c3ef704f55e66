"""The list of papers, a paper's marked text, and checking a manuscript."""

from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request

from chemlore.analysis import Settings, analyse_source
from chemlore.annotated import marked
from chemlore.checking import check
from chemlore.documents.document import Span
from chemlore.documents.errors import InputError
from chemlore.documents.sources import SUFFIXES, UNKNOWN_FORMAT, Source
from chemlore.ontology.record import Record
from chemlore.ontology.vocabulary import class_node
from chemlore.selection import paper_iris
from chemlore.web.context import attachment, library, paged, rows

blueprint = Blueprint("papers", __name__)


@blueprint.get("/papers")
def papers() -> str:
    taxonomy, wanted = library().taxonomy(), ""
    for label in filter(None, (request.args.get(key, "").strip() for key in ("first", "second"))):
        if not (id := taxonomy.find(label)):
            raise InputError(label, "no class has this label")
        wanted += f"""{{ SELECT DISTINCT ?document {{
            ?c a {class_node(id)} . ?document lore:describes [ lore:compound ?c ] }} }}"""
    found = rows(f"""SELECT * {{ {wanted} ?document a lore:Document ; lore:identifier ?paper
        OPTIONAL {{ ?document lore:title ?title }}
        OPTIONAL {{ ?document lore:year ?year }} }} ORDER BY DESC(?year) ?paper""")
    return render_template("papers.html", title="Papers", labels=sorted(taxonomy.labels.values()), **paged(found))


@blueprint.get("/paper")
def paper() -> str:
    """By `iri` or `id`. It highlights from `start` to `end`, or the first place that has some `words`."""
    iri = request.args.get("iri") or paper_iris(request.args["id"], rows)[0]
    record = library().record(iri) or abort(404)
    here = Span(request.args.get("start", 0, int), request.args.get("end", 0, int))
    if (words := request.args.get("words")) and (start := record.document.text.find(words)) >= 0:
        here = Span(start, start + len(words))
    return _page(record, here, iri)


@blueprint.get("/sentence")
def sentence() -> str:
    record, start = library().record(iri := request.args["iri"]) or abort(404), request.args.get("start", 0, int)
    rmrs = next((rmrs for rmrs in record.meanings() if rmrs.start == start), None) or abort(404)
    text, place = record.document.text, {"document": iri, "paper": record.document.id, "start": start, "end": rmrs.end}
    return render_template(
        "sentence.html",
        title="RMRS",
        sentence=text[start : rmrs.end],
        text=text,
        rmrs=rmrs,
        roles=rmrs.roles(),
        place=place,
    )


@blueprint.get("/paper.<any(cml, sdf, csv, json, turtle):format>")
def download(format: str) -> Response:
    record = library().record(request.args["iri"]) or abort(404)
    return attachment(f"paper.{format}", lambda file: library().export(file, format, paper=record.document.id))


@blueprint.route("/check", methods=["GET", "POST"])
def manuscript() -> str:
    upload, text = request.files.get("file"), request.form.get("text", "")
    if not (upload or text.strip()):
        return render_template("check.html", title="Check a manuscript")
    name = Path(upload.filename or "") if upload else Path("Your text.txt")
    if name.suffix.lower() not in SUFFIXES:
        raise InputError(name, UNKNOWN_FORMAT)
    source = Source(name, None, name.suffix.lower(), upload.read() if upload else text.encode())
    record = analyse_source(Settings(tuple(library().names().items()), lexicons=library().lexicon_entries()), source)
    if isinstance(record, InputError):
        raise record
    return _page(record, Span(0, 0), None)


def _page(record: Record, here: Span, iri: str | None) -> str:
    title = record.document.title or record.document.id
    return render_template("paper.html", title=title, papers=[marked(record, check(record), here)], iri=iri)
