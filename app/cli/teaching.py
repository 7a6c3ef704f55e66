"""Commands that add a user's own names, words, classes and models."""

from pathlib import Path
from typing import Annotated

import typer

from chemlore.cli.options import (
    DEFAULT_LIBRARY,
    Input,
    LibraryOption,
    RowFormat,
)
from chemlore.messages import progress_bar, say
from chemlore.nn.catalogue import DEFAULT_MODEL
from chemlore.output import print_rows

app = typer.Typer()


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
def define(
    label: Annotated[str | None, typer.Argument(metavar="[CLASS]", help="Leave it out to list your own.")] = None,
    pattern: Annotated[list[str] | None, typer.Option(metavar="SMARTS", help="What its members contain.")] = None,
    member: Annotated[list[str] | None, typer.Option(metavar="NAME|SMILES", help="One of its members.")] = None,
    is_a: Annotated[list[str] | None, typer.Option(metavar="CLASS", help="A broader class.")] = None,
    propose: Annotated[bool, typer.Option("--propose", help="List classes that the library's text suggests.")] = False,
    accept: Annotated[bool, typer.Option("--accept", help="Take the members proposed for this class.")] = False,
    ontology: Annotated[Path | None, typer.Option(metavar="FILE", help="An ontology to load.")] = None,
    forget: Annotated[str | None, typer.Option(metavar="CLASS|FILE", help="One to take out again.")] = None,
    format: RowFormat = "table",
    library: LibraryOption = DEFAULT_LIBRARY,
) -> None:
    """Add your own classes of compounds to the ontology."""
    from chemlore.library import Library

    own = Library(library)
    if sum(map(bool, [label, propose, ontology, forget])) > 1 or (not label and (pattern or member or is_a or accept)):
        raise typer.BadParameter("give one of a class with its options, --propose, --ontology or --forget")
    if propose:
        print_rows(["class", "member", "uses", "paper", "sentence"], (p[:5] for p in own.proposed_classes()), format)
    elif label:
        own.define(label, patterns=pattern or (), is_a=is_a or (), members=member or (), accept=accept)
        label = (taxonomy := own.taxonomy()).labels[taxonomy.find(label) or ""]
        count = len({row["smiles"] for row in own.query("class", label=label)})
        say(f"Compounds in {label}: {count}.")
    else:
        if ontology:
            own.load_ontology(ontology)
        if forget:
            own.undefine(forget)
        print_rows(["class or file", "triples"], own.definitions().items(), format)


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
