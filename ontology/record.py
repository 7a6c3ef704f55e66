"""Everything that one document says. A library stores this, and derives all else from it."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from chemlore.chemistry.checks.findings import find_faults
from chemlore.chemistry.model import Compound, Finding, Mention
from chemlore.chemistry.practice import Practice
from chemlore.chemistry.recipes.model import Recipe
from chemlore.documents.document import Document, Span
from chemlore.nn.catalogue import Prediction
from chemlore.rmrs.chemistry_layer import with_chemistry
from chemlore.rmrs.discourse import Cited
from chemlore.rmrs.model import Rmrs
from chemlore.rmrs.outcomes import Outcome

# The words around a value may excuse it from these checks, and a list of compounds has none.
_NEED_PROSE = {"mass-moles", "yield", "proton-count", "carbon-count"}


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

    def mentioned(self) -> dict[Span, int]:
        """The compound that each name or label stands for."""
        return {Span(m.start, m.end): m.compound for m in self.mentions + self.labels if m.compound is not None}

    def meanings(self) -> Iterator[Rmrs]:
        """`semantics`, each merged with what is known of its sentence's molecules, amounts and steps."""
        return with_chemistry(self.semantics, self.document.text, self.mentioned(), self.compounds, self.recipes)

    def findings(self, predictions: Mapping[str, Prediction] | None = None) -> list[Finding]:
        """With `predictions`, by InChIKey, melting points are checked too."""
        found = find_faults(self.document.readable(), self.compounds, self.recipes, predictions)
        return [f for f in found if self.document.format != "compounds" or f.check not in _NEED_PROSE]
