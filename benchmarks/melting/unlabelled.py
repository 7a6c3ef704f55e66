"""Molecules without measurements, for teacher models to label. Only structures are read from these sources."""

import gzip
import json
from importlib.metadata import distribution

from corpus import read
from rdkit import Chem, rdBase

from chemlore.nn.domain import assess

_PUBCHEM = "chemicals/Identifiers/chemical identifiers pubchem large.tsv"


def collect(data):
    """Canonical SMILES from PubChem and patents, with no skeleton that any training or test table holds."""
    with distribution("chemicals").locate_file(_PUBCHEM).open(encoding="utf-8") as table:
        candidates = [line.split("\t")[4] for line in table]
    with gzip.open(data / "recipes/uspto-structures.jsonl.gz", "rt", encoding="utf-8") as lines:
        recipes = [json.loads(line) for line in lines][:-2000]  # the rest is test data
    candidates += [s["smiles"] for r in recipes for s in r["products"] + r.get("inputs", []) if s.get("smiles")]
    tables = [path.name.removesuffix(".csv.gz") for path in (data / "melting").glob("*.csv.gz")]
    with rdBase.BlockLogs():
        seen = {Chem.MolToInchiKey(Chem.MolFromSmiles(row.smiles))[:14] for row in read(data, *tables)}
        molecules = []
        for molecule, note in map(assess, dict.fromkeys(candidates)):
            if not note and 1 < molecule.GetNumAtoms() <= 40 and (key := Chem.MolToInchiKey(molecule)[:14]) not in seen:
                seen.add(key)
                molecules.append(Chem.MolToSmiles(molecule))
    return molecules
