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


def test_a_library_and_its_cml_give_the_same_chemical_triples(library, tmp_path):
    (tmp_path / "more.txt").write_text(
        "Benzamide. White solid, yield 80%, mp > 120 °C (dec.) (lit. 127-128 °C); bp 150-152 °C (10 mmHg); Rf 0.3 (hexane); "
        "IR (KBr) 3360, 1650 cm-1; MS (EI) m/z 121, 105; HRMS (ESI) calcd for C7H8NO [M+H]+ 122.0600, found 122.0603. "
        "Anal. Calcd for C7H7NO: C, 69.41; H, 5.82. Found: C, 69.30; H, 5.80.",
        encoding="utf-8",
    )
    first, second = chemlore.Library(tmp_path / "first"), chemlore.Library(tmp_path / "second")
    first.ingest(tmp_path / "more.txt", *(row["file"] for row in library.query("papers")))
    with (tmp_path / "all.cml").open("wb") as file:
        first.export(file, "cml")
    second.ingest(tmp_path / "all.cml")
    facts = """SELECT DISTINCT ?key ?link ?text ?p ?o {
        { ?c lore:inchikey ?key ; ?link ?fact FILTER (?link != lore:mentionedAt) }
        UNION { ?fact ?link [ lore:inchikey ?key ] FILTER (?link IN (lore:product, lore:reactant, lore:substance)) }
        ?fact prov:wasDerivedFrom [ lore:text ?text ] ; lore:peak? ?part . ?part ?p ?o FILTER (isLiteral(?o) || ?p = rdf:type) }"""
    before, after = ({tuple(row.values()) for row in each.query(facts)} for each in (first, second))
    assert len(before) > 300
    assert after == before


def test_a_paper_or_the_compounds_of_a_query(library, run):
    def names(*options):
        return [
            line.split(",")[2]
            for line in run("export", "--format", "csv", "--library", library.path, *options).out.splitlines()[1:]
        ]

    assert names("--query", "substructure", "--param", "pattern=CC(=O)Nc1ccncc1") == ["N-(Pyridin-4-yl)acetamide"]
    assert names("--query", "melting-points", "--paper", "analgesics.txt") == [
        "2-Acetoxybenzoic acid",
        "N-(4-Hydroxyphenyl)acetamide",
    ]
    assert "holds no compound" in run("export", "--query", "papers", "--library", library.path).err
