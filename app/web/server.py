"""The application, and what keeps it to this machine."""

from flask import Flask, Response, render_template, request
from werkzeug.exceptions import HTTPException

from chemlore.annotated import STYLE, TEMPLATES
from chemlore.documents.errors import InputError
from chemlore.library import Library
from chemlore.web import citations, compounds, drawings, finding, overview, papers, querying, reactions
from chemlore.web.bounded import LimitError

MAX_REQUEST_BYTES = 100_000_000


def create_app(library: Library) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=TEMPLATES)
    # Another site's page could otherwise reach the library through a name that resolves to this machine.
    app.config.update(TRUSTED_HOSTS=["localhost", "127.0.0.1"], LIBRARY=library)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES)
    app.jinja_env.globals.update(style=STYLE, served=True)
    for pages in overview, compounds, reactions, drawings, papers, citations, finding, querying:
        app.register_blueprint(pages.blueprint)

    @app.after_request
    def restrict(response: Response) -> Response:
        own = (f"{kind} 'self'" for kind in ("img-src", "form-action", "frame-src", "frame-ancestors"))
        policy = "; ".join(["default-src 'none'", "style-src 'unsafe-inline'", *own])
        response.headers.update({"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff"})
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(HTTPException)
    def explain(error: InputError | HTTPException) -> Response:
        status = (
            (error.code or 500) if isinstance(error, HTTPException) else 503 if isinstance(error, LimitError) else 400
        )
        if request.path == "/sparql" or request.routing_exception:
            return Response(f"{error}\n", status, mimetype="text/plain")
        return Response(render_template("layout.html", title="That did not work", problem=error), status)

    return app
