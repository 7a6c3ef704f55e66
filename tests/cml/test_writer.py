import io
import shutil
import subprocess

import pytest
from lxml import etree

import chemlore

NAMES = [
    "L-alanine",
    "(E)-but-2-enoic acid",
    "(Z)-cyclooctene",
    "sodium acetate",
    "(1R,2S,5R)-2-isopropyl-5-methylcyclohexanol",
]


@pytest.fixture(scope="module")
def cml(library):
    file = io.BytesIO()
    library.export(file, "cml")
    return etree.fromstring(file.getvalue())


def test_valid_against_schema_3(cml, shared):
    etree.XMLSchema(file=shared / "cml/schema/cml3.xsd").assertValid(cml)


def test_a_molecule_holds_its_atoms_properties_and_spectra(cml):
    (molecule,) = (m for m in cml.iterfind(".//{*}molecule") if m.findtext("{*}name") == "N-(Pyridin-2-yl)acetamide")
    assert len(molecule.findall(".//{*}atom")) == 10
    assert molecule.findtext("{*}property[@dictRef='cmlDict:mpt']/{*}scalar") == "70"
    assert molecule.find("{*}property[@dictRef='lore:predictedMeltingPoint']") is not None
    assert [len(spectrum.findall(".//{*}peak")) for spectrum in molecule.iterfind("{*}spectrum")] == [6, 7]


@pytest.mark.skipif(not shutil.which("obabel"), reason="needs Open Babel")
def test_open_babel_reads_the_same_stereoisomers(tmp_path):
    with (tmp_path / "a.cml").open("wb") as file:
        chemlore.dump([chemlore.extract_text(f"Then {name} was added.") for name in NAMES], file, "cml")
    keys = subprocess.run(["obabel", tmp_path / "a.cml", "-oinchikey"], capture_output=True, text=True).stdout.split()
    assert keys == [chemlore.resolve(name).structure.inchikey for name in NAMES]
