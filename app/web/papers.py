"""The list of papers, a paper's marked text, and checking a manuscript."""

from pathlib import Path

from flask import Blueprint, abort, render_template, request

from chemlore.analysis import Settings, analyse_source
from chemlore.annotated import marked
from chemlore.checking import check
from chemlore.documents.document import Span
from chemlore.documents.errors import InputError
from chemlore.documents.sources import SUFFIXES, UNKNOWN_FORMAT, Source
from chemlore.ontology.record import Record
from chemlore.web.context import library, paged, rows

blueprint = Blueprint("papers", __name__)


@blueprint.get("/papers")
def papers() -> str:
    found = rows("""SELECT * { ?document a lore:Document ; lore:identifier ?paper
        OPTIONAL { ?document lore:title ?title }
        OPTIONAL { ?document lore:year ?year } } ORDER BY DESC(?year) ?paper""")
    return render_template("papers.html", title="Papers", **paged(found))


@blueprint.get("/paper")
def paper() -> str:
    record = library().record(request.args["iri"]) or abort(404)
    return _page(record, Span(request.args.get("start", 0, int), request.args.get("end", 0, int)), is_stored=True)


@blueprint.get("/search")
def search() -> str:
    pattern = request.args.get("pattern", "").strip()
    return render_template(
        "search.html", title="Search by meaning", **paged(list(library().search(pattern)) if pattern else [])
    )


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
    return _page(record, Span(0, 0), is_stored=False)


def _page(record: Record, here: Span, *, is_stored: bool) -> str:
    title = record.document.title or record.document.id
    return render_template("paper.html", title=title, papers=[marked(record, check(record), here)], linked=is_stored)
