import io
import shutil
import subprocess

import pytest
from lxml import etree

import chemlore

NAMES = [
    "L-alanine",
    "(2R)-pent-3-en-2-ol",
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


def test_our_own_cml_reads_back(tmp_path):
    records = [chemlore.extract_text(f"{name} ({n}). White solid, mp 80-82 °C.") for n, name in enumerate(NAMES, 1)]
    with (tmp_path / "a.cml").open("wb") as file:
        chemlore.dump(records, file, "cml")
    (again,) = chemlore.extract(tmp_path / "a.cml")
    assert [(c.name, c.label, c.structure, c.melting_points[0].value) for c in again.compounds] == [
        (c.name, c.label, c.structure, c.melting_points[0].value) for record in records for c in record.compounds
    ]


def test_cml_of_other_programs(tmp_path):
    (tmp_path / "a.cml").write_text("""<list><molecule title="methanal"><atomArray atomID="a b" elementType="C O"/>
    <bondArray atomRef1="a" atomRef2="b" order="2"/></molecule><molecule title="broken"><atomArray><atom id="a"/></atomArray></molecule></list>""")
    (record,) = chemlore.extract(tmp_path / "a.cml")
    assert [(c.name, c.structure and c.structure.smiles) for c in record.compounds] == [
        ("methanal", "C=O"),
        ("broken", None),
    ]
