import csv
import io
import json
import subprocess
import sys

import pytest
import rdflib
from rdkit import Chem


def rows(result):
    return list(csv.DictReader(io.StringIO(result.out)))


def test_bad_files_are_each_one_line_and_the_rest_are_read(run, tmp_path, examples):
    (tmp_path / "broken.xml").write_text("<article>")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    result = run("ingest", "broken.xml", "empty.txt", "photo.png", "absent.xml", examples / "chalcones.xml")
    assert (result.status, result.out) == (1, "")
    for line, cause in zip(
        result.err.splitlines(), ["malformed", "empty", "not a format", "No such file"], strict=False
    ):
        assert cause in line
    assert len(rows(run("query", "melting-points", "--format", "csv"))) == 2


def test_a_query_without_a_library_says_what_to_do(run, tmp_path):
    result = run("query", "papers")
    assert result.status == 1
    assert "`chemlore ingest` makes one" in result.err
    assert not list(tmp_path.iterdir())


def test_wrong_usage_is_status_2(run):
    assert run("predict").status == run("query", "--format", "xml").status == 2


def test_query_from_a_file_as_w3c_json(run, library, tmp_path):
    (tmp_path / "q.rq").write_text("ASK { [] lore:celsius $value }", encoding="utf-16")
    result = run("query", "q.rq", "--param", "value=70.0", "--format", "json", "--library", library.path)
    assert json.loads(result.out)["boolean"] is True


@pytest.mark.parametrize(("format", "parser"), [("turtle", "turtle"), ("nquads", "nquads"), ("jsonld", "json-ld")])
def test_exported_rdf_is_whole_for_another_engine(run, library, format, parser):
    graph = rdflib.Dataset(default_union=True)
    graph.parse(data=run("export", "--format", format, "--library", library.path).out, format=parser)
    assert [{"n": len(graph)}] == library.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")


def test_sdf_export(run, library):
    run("export", "--format", "sdf", "-o", "out.sdf", "--library", library.path)
    assert {m.GetProp("label") for m in Chem.SDMolSupplier("out.sdf") if m.HasProp("label")} >= {"2a", "3b"}


def test_extract_gives_a_line_for_each_document_in_order(run, tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"id": "x", "text": "Phenol (1): mp 41 °C."}\n{"id": "y", "text": ""}\n', "utf-8"
    )
    result = run("extract", "a.jsonl")
    good, bad = map(json.loads, result.out.splitlines())
    assert (result.status, good["id"], bad["id"], bad["compounds"]) == (1, "x", "y", [])
    assert good["compounds"][0]["mp"]["low"] == 41
    assert "no text" in bad["error"]


def test_name_gives_a_row_for_each_name(run, tmp_path):
    (tmp_path / "a.csv").write_text("Name\n2,4-dichlorophenol\nbrine\n")
    found = rows(run("name", "--input", "a.csv", "--format", "csv"))
    assert [(r["smiles"], r["status"]) for r in found] == [("Oc1ccc(Cl)cc1Cl", "resolved"), ("", "material")]


def test_predict_keeps_columns_and_gives_bad_rows_a_reason(run, tmp_path):
    (tmp_path / "a.csv").write_text("id;SMILES;note\n=1+1;CCO;a\n2;C1CC;b\n3;CCN.Cl;c\n")
    result = run("predict", "--input", "a.csv", "--format", "csv")
    good, bad, salt = rows(result)
    assert (good["id"], good["input_note"], good["note"]) == ("'=1+1", "a", "")
    assert float(good["low_c"]) < float(good["tm_c"]) < float(good["high_c"])
    assert (result.status, bad["tm_c"], bad["note"]) == (1, "", "not a valid SMILES")
    assert salt["tm_c"] and "outside the model's domain" in salt["note"]


def test_predict_reads_names_and_sd_files(run, tmp_path):
    (tmp_path / "a.sdf").write_text(Chem.MolToMolBlock(Chem.MolFromSmiles("Oc1ccccc1")) + "> <lot>\n7\n\n$$$$\n")
    (drawn,) = rows(run("predict", "--input", "a.sdf", "--format", "csv"))
    (named,) = rows(run("predict", "phenol", "--format", "csv"))
    assert (drawn["lot"], drawn["tm_c"]) == ("7", named["tm_c"])


def test_predict_reads_a_real_spreadsheet(run, shared):
    found = rows(run("predict", "--input", shared / "melting/ons_raw_sample.xlsx", "--format", "csv"))
    assert len(found) == 300
    assert all(row["mpC"] and (row["tm_c"] or row["note"]) for row in found)


def test_a_query_loads_neither_jax_nor_java(library):
    script = f"import sys, chemlore.cli; chemlore.Library({str(library.path)!r}).query('papers'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"jax", "jpype", "rdkit"} & set(loaded)
