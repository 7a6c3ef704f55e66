"""What a user teaches a library: names of their own, and entries for the lexicons of recipes."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from chemlore.analysis import Settings, analyse
from chemlore.chemistry import glossary
from chemlore.chemistry.name_grammar import splits
from chemlore.chemistry.practice import candidates
from chemlore.chemistry.recipes import lexicons
from chemlore.chemistry.repairs import clean
from chemlore.ontology.record import Record
from chemlore.queries import index
from chemlore.queries.folder import Folder
from chemlore.queries.records import Records


def teach(folder: Folder, names: Mapping[str, str | None], entries: Sequence[tuple[str, str]]) -> int:
    """Add names, or forget those whose SMILES is None, and analyse again the stored texts that they may be in."""
    added = glossary.checked({name: smiles for name, smiles in names.items() if smiles is not None})
    entries = [lexicons.checked(*entry) for entry in entries]
    keys = {glossary.key(clean(name)) for name in names}
    # The longest word of a name's parent is in all its relatives too.
    parents = [[key, *(parent for _, parent in splits(key))][-1] for key in keys] + [entry for _, entry in entries]
    stems = {max(re.findall(r"\w+", parent), key=len, default="").lower() for parent in parents}
    folder.create()
    with folder.locked(), Records.open(folder.records, write=True) as records:
        kept = ((name, smiles) for name, smiles in records.taught().items() if glossary.key(name) not in keys)
        settings = Settings(tuple(sorted([*kept, *added])), lexicons=(*records.lexicon_entries(), *entries))

        def revise(record: Record) -> Record | None:
            text = record.document.text.lower()
            is_touched = record.document.format != "compounds" and any(stem in text for stem in stems)
            return analyse(record.document, settings._replace(recogniser=record.recogniser)) if is_touched else None

        count = records.teach(settings.taught, entries, revise)
        index.update(folder, records)
    return count


def entries(additions: lexicons.Additions) -> list[tuple[str, str]]:
    return sorted((name, entry) for entry, name in lexicons.lexicons(additions).entries.items())


def proposals(records: Iterable[Record], additions: lexicons.Additions) -> list[tuple[str, str, int, str]]:
    """(lexicon, word, uses, example) for each word that is used more than once, the commonest first."""
    uses, examples = Counter[tuple[str, str]](), {}
    for record in records:
        for lexicon, word, span in candidates(record.document.readable(), record.recipes, lexicons.lexicons(additions)):
            uses[lexicon, word] += 1
            examples[lexicon, word] = span.of(record.document.text)
    return [(*key, count, examples[key]) for key, count in uses.most_common() if count > 1]
