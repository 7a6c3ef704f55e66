"""Commands that add a user's own names, words, classes and models."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from chemlore.cli.options import input_option, library_option, rows_option
from chemlore.messages import progress_bar, say
from chemlore.nn.catalogue import DEFAULT_MODEL
from chemlore.output import print_rows
lazy from chemlore import curation, training
lazy from chemlore.chemistry.ngrams import NgramModel
lazy from chemlore.documents.characters import decode, fold
lazy from chemlore.documents.sources import read_bytes
lazy from chemlore.library import Library
lazy from chemlore.molecule_tables import named_structures

app = click.Group()


@app.command()
@click.argument("pair", metavar="[NAME SMILES]", nargs=-1)
@input_option
@click.option("--forget", metavar="NAME", multiple=True, help="A name to take out again.")
@rows_option
@library_option
def teach(pair: Sequence[str], input: Path | None, forget: Sequence[str], format: str, library: Path) -> None:
    """Add your own names for structures, or list them."""
    if len(pair or "..") != 2:
        raise click.UsageError("give one name, in quotes if it has spaces, and its SMILES")
    if not (pair or input or forget):
        return print_rows(["name", "smiles"], Library(library).names().items(), format)
    names, faults = named_structures(input) if input else ({}, [])
    names |= {pair[0]: pair[1]} if pair else {}
    for fault in faults:
        say(fault)
    changed = Library(library).teach({**dict.fromkeys(forget), **names})
    say(f"Names taught: {len(names):,}. Documents changed: {changed:,}.")
    sys.exit(1 if faults else 0)


@app.command()
@click.argument("entry", metavar="[LEXICON ENTRY]", nargs=-1)
@click.option("--propose", is_flag=True, help="List words of the library's recipes that may be entries.")
@rows_option
@library_option
def lexicon(entry: Sequence[str], propose: bool, format: str, library: Path) -> None:
    """Show or extend the lexicons that recipes are read with."""
    if len(entry or "..") != 2:
        raise click.UsageError("give a lexicon and one entry, each in quotes if it has spaces")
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
@click.argument("label", metavar="[CLASS]", required=False)
@click.option("--pattern", metavar="SMARTS", multiple=True, help="What its members contain.")
@click.option("--member", metavar="NAME|SMILES", multiple=True, help="One of its members.")
@click.option("--is-a", metavar="CLASS", multiple=True, help="A broader class.")
@click.option("--propose", is_flag=True, help="List classes that the library's text suggests.")
@click.option("--accept", is_flag=True, help="Take the members proposed for this class.")
@click.option("--ontology", type=Path, metavar="FILE", help="An ontology to load.")
@click.option("--forget", metavar="CLASS|FILE", help="One to take out again.")
@rows_option
@library_option
def define(
    label: str | None,
    pattern: Sequence[str],
    member: Sequence[str],
    is_a: Sequence[str],
    propose: bool,
    accept: bool,
    ontology: Path | None,
    forget: str | None,
    format: str,
    library: Path,
) -> None:
    """Add your own classes of compounds, or list them."""
    own = Library(library)
    if sum(map(bool, [label, propose, ontology, forget])) > 1 or (not label and (pattern or member or is_a or accept)):
        raise click.UsageError("give one of a class with its options, --propose, --ontology or --forget")
    if propose:
        print_rows(["class", "member", "uses", "paper", "sentence"], (p[:5] for p in own.proposed_classes()), format)
    elif label:
        own.define(label, patterns=pattern, is_a=is_a, members=member, accept=accept)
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
@click.argument("table", type=Path, required=False)
@click.option(
    "--output",
    "-o",
    type=Path,
    default="chemlore-model",
    metavar="DIR",
    help="For the model, its checkpoint and its report.",
)
@click.option("--column", metavar="HEADING", help="The melting-point column, if it is not plain.")
@click.option(
    "--start", metavar="MODEL", default=DEFAULT_MODEL, help="The model to fine-tune, or whose network to train."
)
@click.option("--from-scratch", is_flag=True, help="Start from random weights.")
@click.option("--epochs", type=click.IntRange(1), help="Passes over the data.")
@library_option
def train(
    table: Path | None,
    output: Path,
    column: str | None,
    start: str,
    from_scratch: bool,
    epochs: int | None,
    library: Path,
) -> None:
    """Train a melting-point model on a table or the library."""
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
        raise
    for line in outcome.lines():
        say(line)


@app.command()
@click.argument("chemical", type=Path)
@click.argument("english", type=Path)
@click.option("--output", "-o", type=Path, default="recogniser.npz", metavar="PATH", help="The model's file.")
def train_recogniser(chemical: Path, english: Path, output: Path) -> None:
    """Train the 4-gram name recogniser from two word lists.

    CHEMICAL is a text file of chemical names, and ENGLISH one of other words.
    """
    NgramModel.from_word_lists(*(fold(decode(read_bytes(path), path)).split() for path in (chemical, english))).save(
        output
    )
    say(f"To use it: chemlore extract --recogniser {output} ...")
