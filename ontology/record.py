"""Everything that one document says. A library stores this, and derives all else from it."""

from msgspec import Struct

from chemlore.chemistry.model import Compound, Mention
from chemlore.chemistry.practice import Practice
from chemlore.chemistry.recipes.model import Recipe
from chemlore.documents.document import Document, Span
from chemlore.rmrs.discourse import Cited
from chemlore.rmrs.model import Rmrs
from chemlore.rmrs.outcomes import Outcome


class Record(Struct, frozen=True, omit_defaults=True):
    """Stored as JSON under these field names: a new field needs a default, and any other change a new format."""

    document: Document
    compounds: tuple[Compound, ...] = ()
    mentions: tuple[Mention, ...] = ()
    labels: tuple[Mention, ...] = ()  # uses of a compound's label without its name
    sentences: tuple[Span, ...] = ()
    semantics: tuple[Rmrs, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    practice: tuple[Practice, ...] = ()
    zones: tuple[str | None, ...] = ()  # of the sentences
    citations: tuple[Cited, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    recogniser: str = "tagger"  # of the mentions, for when the document is analysed again
