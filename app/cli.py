"""The command line. Each command imports what it needs, so that `--help` and `query` start quickly."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, Literal, TypeVar

import typer

from chemlore.documents.errors import InputError
from chemlore.messages import explanation, progress_bar, say, summary_lines
from chemlore.nn.catalogue import DEFAULT_MODEL
from chemlore.output import Row, print_rows

if TYPE_CHECKING:
    from chemlore.documents.tables import Table

app = typer.Typer(
    help="Turn chemistry papers into a knowledge graph in which every fact points to its source text.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

DEFAULT_LIBRARY = Path("chemlore-library")
LibraryOption = Annotated[
    Path, typer.Option("--library", envvar="CHEMLORE_LIBRARY", metavar="DIR", help="The library's folder.")
]
Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Papers and patents, folders or archives.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes to use.  [default: to suit the work]")]
RowFormat = Annotated[Literal["table", "csv", "json"], typer.Option("--format", help="How to print the rows.")]
Input = Annotated[Path | None, typer.Option("--input", metavar="FILE", help="A CSV, spreadsheet, SMILES or SD file.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="PATH", help="A file to write, instead of printing.")
]
Model = Annotated[str, typer.Option(help="graph-lstm, smiles-lstm, or a file from `chemlore train`.")]
Recogniser = Annotated[str, typer.Option(help="tagger, ngrams, or a file from `chemlore train-recogniser`.")]
Item = TypeVar("Item")


def main() -> None:
    gc.set_threshold(200_000, 10, 10)  # we make few cycles, and each full collection walks all of JAX
    try:
        app(prog_name="chemlore")
    except InputError as error:
        say(error)
        sys.exit(1)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(1)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("chemlore", version("chemlore"))
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


@app.command()
def ingest(
    paths: Paths, library: LibraryOption = DEFAULT_LIBRARY, recogniser: Recogniser = "tagger", jobs: Jobs = None
) -> None:
    """Read papers into a library."""
    from chemlore.library import Library

    try:
        with progress_bar("Reading", "Building the graph") as advance:
            summary = Library(library).ingest(*paths, recogniser=recogniser, jobs=jobs, progress=advance)
    except KeyboardInterrupt:
        say("Stopped. What was read is stored; run the same command to finish.")
        raise typer.Exit(130) from None
    for line in summary_lines(
        summary, library, named=library != DEFAULT_LIBRARY and "CHEMLORE_LIBRARY" not in os.environ
    ):
        say(line)
    raise typer.Exit(bool(summary.failures))


@app.command()
def query(
    sparql: Annotated[
        str | None, typer.Argument(metavar="[SPARQL|FILE|NAME]", help="Leave it out to list the stock queries.")
    ] = None,
    param: Annotated[list[str] | None, typer.Option(metavar="K=V", help="A value for $K in the query.")] = None,
    format: RowFormat = "table",
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Ask the library a question in SPARQL."""
    from chemlore.library import Library
    from chemlore.queries import sparql as engine

    stock = engine.stock_queries()
    if sparql is None:
        return print_rows(
            ["name", "parameters", "answer"], [[name, *engine.describe(text)] for name, text in stock.items()], format
        )
    if sparql not in stock and "{" not in sparql and (os.path.isfile(sparql) or sparql.endswith((".rq", ".sparql"))):  # noqa: PTH113
        from chemlore.documents.characters import decode

        sparql = decode(Path(sparql).read_bytes(), sparql)
    if any("=" not in pair for pair in param or ()):
        raise typer.BadParameter("must be K=V", param_hint="--param")
    parameters = {key: engine.typed(value) for key, _, value in (pair.partition("=") for pair in param or ())}
    if format == "json":
        sys.stdout.buffer.write(Library(library).evaluate(sparql, parameters, engine.to_json) + b"\n")
    else:
        print_rows(*Library(library).evaluate(sparql, parameters, engine.to_rows), format)
    return None


@app.command()
def search(
    pattern: Annotated[list[str], typer.Argument(metavar="PATTERN", help='Such as "oxidise an alcohol".')],
    format: RowFormat = "table",
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Find sentences by their meaning, whatever their voice or wording."""
    from chemlore.library import Library
    from chemlore.searching import Hit

    shown = 4 if format == "table" else len(Hit._fields)
    print_rows(Hit._fields[:shown], (hit[:shown] for hit in Library(library).search(" ".join(pattern))), format)


@app.command()
def status(format: RowFormat = "table", library: LibraryOption = DEFAULT_LIBRARY) -> None:
    """Show what the library holds."""
    from chemlore.library import Library

    print_rows(["what", "value"], Library(library).status().items(), format)


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="On 127.0.0.1.")] = 8000,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Browse the library, and offer it as a SPARQL endpoint, to this machine only."""
    import waitress

    from chemlore.library import Library
    from chemlore.web.server import create_app

    server = waitress.create_server(create_app(Library(library)), host="127.0.0.1", port=port, threads=8)
    say(f"Open http://127.0.0.1:{port}/ in a browser. Ctrl-C stops the server.")
    server.run()


@app.command()
def export(
    format: Annotated[
        Literal["cml", "nquads", "turtle", "jsonld", "sdf", "csv", "json", "rmrs", "rmrs-text", "mrs", "steps"],
        typer.Option(help="What to write."),
    ] = "cml",
    output: Output = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Write out the whole library."""
    from chemlore.library import Library

    with _writing(output) as file:
        Library(library).export(file, format)


@app.command()
def extract(
    paths: Paths,
    format: Annotated[
        Literal["json", "cml", "rmrs", "rmrs-text", "mrs", "steps", "html", "turtle", "sdf", "csv"],
        typer.Option(help="What to write."),
    ] = "json",
    only: Annotated[Literal["mentions"] | None, typer.Option(help="Find names, and resolve no structures.")] = None,
    output: Output = None,
    model: Model = DEFAULT_MODEL,
    recogniser: Recogniser = "tagger",
    jobs: Jobs = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Analyse papers without storing them."""
    from chemlore import analysis
    from chemlore.export import dump

    if only and format != "json":
        raise typer.BadParameter("mentions can be written only as json", param_hint="--only")
    records = analysis.extract(
        *paths, names=_taught(library), recogniser=recogniser, only_mentions=bool(only), jobs=jobs
    )
    with (
        _exit_status(records, lambda record: record if isinstance(record, InputError) else None) as watched,
        _writing(output) as file,
    ):
        dump(watched, file, format, model=model)


@app.command()
def check(
    paths: Paths,
    format: Annotated[Literal["text", "csv", "json"], typer.Option(help="How to print the findings.")] = "text",
    jobs: Jobs = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Check a manuscript's names, formulae, spectra and amounts against each other."""
    from chemlore import analysis, checking

    records = analysis.extract(*paths, names=_taught(library), jobs=jobs)
    with _exit_status(records, lambda record: record if isinstance(record, InputError) else None) as watched:
        reviews = checking.review(watched)
        if format == "text":
            sys.stdout.writelines(
                f"{line}\n" for record, findings in reviews for line in checking.lines(record, findings)
            )
        else:
            print_rows(checking.COLUMNS, (row for pair in reviews for row in checking.rows(*pair)), format)


@app.command()
def lexicon(
    entry: Annotated[
        list[str] | None, typer.Argument(metavar="[LEXICON ENTRY]", help="Leave it out to list the entries.")
    ] = None,
    propose: Annotated[
        bool, typer.Option("--propose", help="List words of the library's recipes that may be entries.")
    ] = False,
    format: RowFormat = "table",
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Show or extend the lexicons that recipes are read with."""
    from chemlore import curation
    from chemlore.library import Library

    if len(entry or "..") != 2:
        raise typer.BadParameter("give a lexicon and one entry, each in quotes if it has spaces")
    if entry:
        say(f"Documents changed: {Library(library).extend_lexicon(*entry):,}.")
    elif propose:
        print_rows(
            ["lexicon", "entry", "uses", "example"],
            curation.proposals(Library(library).records(), Library(library).lexicon_entries()),
            format,
        )
    else:
        print_rows(
            ["lexicon", "entry"],
            curation.entries(Library(library).lexicon_entries() if library.exists() else ()),
            format,
        )


@app.command()
def name(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None,
    input: Input = None,
    format: RowFormat = "table",
    explain: Annotated[bool, typer.Option("--explain", help="Show each name's tokens and parse tree.")] = False,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Turn chemical names into structures."""
    from chemlore.chemistry import glossary
    from chemlore.chemistry.names import resolve
    from chemlore.molecule_tables import NAME, column

    table = _given(names, input, "name")
    if (index := column(table, NAME)) is None:
        raise InputError(input, "no column is headed `name`")
    resolved = ((row, resolve(row[index])) for row in table.rows)
    with (
        glossary.using(tuple(_taught(library).items())),
        _exit_status(resolved, lambda pair: not pair[1].structure) as watched,
    ):
        if explain:
            print("\n\n".join("\n".join(explanation(resolution)) for _, resolution in watched))
        else:
            rows = (
                [*row, r.smiles, r.status, r.source, r.note, " ".join(s.smiles for s in r.readings)]
                for row, r in watched
            )
            _print_beside(table, {index: "name"}, ["smiles", "status", "source", "note", "readings"], rows, format)


@app.command()
def teach(
    pair: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME SMILES]", help="Leave it out to list the names.")
    ] = None,
    input: Input = None,
    forget: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A name to take out again.")] = None,
    format: RowFormat = "table",
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Give the library your own names for structures."""
    from chemlore.library import Library
    from chemlore.molecule_tables import named_structures

    if len(pair or "..") != 2:
        raise typer.BadParameter("give one name, in quotes if it has spaces, and its SMILES")
    if not (pair or input or forget):
        return print_rows(["name", "smiles"], Library(library).names().items(), format)
    names, faults = named_structures(input) if input else ({}, [])
    names |= {pair[0]: pair[1]} if pair else {}
    for fault in faults:
        say(fault)
    changed = Library(library).teach({**dict.fromkeys(forget or ()), **names})
    say(f"Names taught: {len(names):,}. Documents changed: {changed:,}.")
    raise typer.Exit(bool(faults))


@app.command()
def train_recogniser(
    chemical: Annotated[Path, typer.Argument(help="A text file of chemical names.")],
    english: Annotated[Path, typer.Argument(help="A text file of other words.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PATH", help="The model's file.")] = Path(
        "recogniser.npz"
    ),
) -> None:
    """Train the 4-gram recogniser of chemical names from two word lists."""
    from chemlore.chemistry.ngrams import NgramModel
    from chemlore.documents.characters import decode, fold
    from chemlore.documents.sources import read_bytes

    NgramModel.from_word_lists(*(fold(decode(read_bytes(path), path)).split() for path in (chemical, english))).save(
        output
    )
    say(f"To use it: chemlore extract --recogniser {output} ...")


@app.command()
def predict(
    molecules: Annotated[list[str] | None, typer.Argument(metavar="[SMILES|NAME]...")] = None,
    input: Input = None,
    format: RowFormat = "table",
    model: Model = DEFAULT_MODEL,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Predict melting points in °C, with a 90% interval."""
    from itertools import tee

    from chemlore.chemistry import glossary
    from chemlore.molecule_tables import SMILES, column
    from chemlore.predictions import interpret, molecules_in, predict_all

    table = _given(molecules, input, "input")
    given, ahead = tee(table.rows)
    predictions = predict_all(molecules_in(table, ahead) if input else (interpret(row[0]) for row in ahead), model)
    index = column(table, SMILES)
    with (
        glossary.using(tuple(_taught(library).items())),
        _exit_status(zip(given, predictions, strict=True), lambda pair: pair[1].tm_c is None) as watched,
    ):
        rows = (
            [*(cell for i, cell in enumerate(row) if i != index), p.smiles, p.tm_c, p.low_c, p.high_c, p.note]
            for row, p in watched
        )
        kept = table._replace(columns=[heading for i, heading in enumerate(table.columns) if i != index])
        _print_beside(kept, {}, ["smiles", "tm_c", "low_c", "high_c", "note"], rows, format)


@app.command()
def train(
    table: Annotated[
        Path | None, typer.Argument(help="Molecules and melting points. Leave it out to use the library's.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="For the model, its checkpoint and its report.")
    ] = Path("chemlore-model"),
    column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The melting-point column, if it is not plain.")
    ] = None,
    start: Annotated[
        str, typer.Option(metavar="MODEL", help="The model to fine-tune, or whose network to train.")
    ] = DEFAULT_MODEL,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Start from random weights.")] = False,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the data.")] = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Train a melting-point model on a table, or on the values mined into the library."""
    from chemlore import training
    from chemlore.library import Library

    try:
        with progress_bar("Training", "Writing the report") as advance:
            outcome = training.train(
                table or Library(library),
                output,
                column=column,
                start=start,
                from_scratch=from_scratch,
                epochs=epochs,
                progress=advance,
            )
    except KeyboardInterrupt:
        say("Stopped. Run the same command to go on from the last epoch.")
        raise typer.Exit(130) from None
    for line in outcome.lines():
        say(line)


@app.command()
def model(
    name: Annotated[
        str | None, typer.Argument(metavar="[MODEL]", help="graph-lstm, smiles-lstm, or a file from `chemlore train`.")
    ] = None,
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Show the library's melting-point model, or switch to another and predict again."""
    from chemlore.library import Library

    if name:
        Library(library).use_model(name)
    print(Library(library).model)


@app.command()
def remove(
    documents: Annotated[list[str], typer.Argument(metavar="DOI|PATH...")], library: LibraryOption = DEFAULT_LIBRARY
) -> None:
    """Take documents out of the library. Their files are not touched."""
    from chemlore.library import Library

    if not (count := Library(library).remove(*documents)):
        raise InputError(", ".join(documents), "not in the library; `chemlore query papers` lists what is")
    say(f"Documents removed: {count}.")


@app.command()
def rebuild(library: LibraryOption = DEFAULT_LIBRARY) -> None:
    """Make the library's graph again from its stored records."""
    from chemlore.library import Library

    Library(library).rebuild()


def _taught(library: Path) -> dict[str, str]:
    """Commands that need no library still use the names of one that is there."""
    if library == DEFAULT_LIBRARY and not library.exists():
        return {}
    from chemlore.library import Library

    return Library(library).names()


def _given(arguments: list[str] | None, file: Path | None, heading: str) -> "Table":
    from chemlore.documents.tables import Table
    from chemlore.molecule_tables import read_molecules

    if bool(arguments) == bool(file):
        raise typer.BadParameter("give either arguments or --input FILE")
    return read_molecules(file) if file else Table([heading], ([argument] for argument in arguments or ()))


def _print_beside(
    table: "Table", renamed: dict[int, str], ours: Sequence[str], rows: Iterable[Row], format: str
) -> None:
    """The user's columns, then ours. A heading that is taken gets `input_` before it."""
    columns: list[str] = []
    for index, heading in enumerate(table.columns):
        heading = renamed.get(index, heading)
        while heading in [*columns, *ours]:
            heading = f"input_{heading}"
        columns.append(heading)
    print_rows([*columns, *ours], rows, format)


@contextmanager
def _exit_status(items: Iterable[Item], fault: Callable[[Item], object]) -> Iterator[Iterator[Item]]:
    """Passes the items through, saying any error among them, and ends with status 1 if one was at fault."""
    failed = False

    def watched() -> Iterator[Item]:
        nonlocal failed
        for item in items:
            if found := fault(item):
                failed = True
                if isinstance(found, InputError):
                    say(found)
            yield item

    yield watched()
    raise typer.Exit(failed)


@contextmanager
def _writing(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that replaces any old one only when it is whole."""
    if path is None or (path.exists() and not path.is_file()):
        with path.open("wb") if path else os.fdopen(os.dup(sys.stdout.fileno()), "wb") as file:
            yield file
        return
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
