import json

TEXT = "KX-2041 (1.0 g) was zapped gently and cooled. KX-2041 was zapped again. NMR spectra were recorded on a Bruker ARX 250."


def test_taught_names_reach_stored_documents_and_can_be_forgotten(run, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "names.csv").write_text("Name;SMILES\nKX-2041;OC1CCC1\nKX-1;C1CC\n")
    run("ingest", "a.txt")
    taught = run("teach", "--input", "names.csv")
    assert (taught.status, "KX-1: `C1CC` is not" in taught.err) == (1, True)
    assert "KX-2041" in run("query", "substructure", "--param", "pattern=C1CCC1").out
    assert "OC1CCC1" in run("name", "kx-2041").out
    assert [m["smiles"] for m in json.loads(run("extract", "a.txt").out)["mentions"]] == ["OC1CCC1"] * 2
    run("teach", "--forget", "KX-2041")
    assert "KX-2041" not in run("query", "substructure", "--param", "pattern=C1CCC1").out


def test_a_proposed_entry_changes_the_recipes(run, tmp_path):
    (tmp_path / "a.txt").write_text(
        TEXT.replace("and cooled", "and cooled and stirred").replace("again", "again and dried")
    )
    run("ingest", "a.txt")
    assert "Actions,zapped,2" in run("lexicon", "--propose", "--format", "csv").out
    run("lexicon", "Actions irradiate", "zapped")
    assert "irradiate" in run("query", "SELECT ?a { [] lore:action ?a }").out
    assert "Bruker ARX 250" in run("query", "practice").out


def test_explain(run):
    tokens = "locant 1; comma ,; locant 2; hyphen -; multiplier di; halogen chlor; omark o; chain hex; saturation ane"
    assert run("name", "--explain", "1,2-dichlorohexane").out.startswith(f"tokens: {tokens}\nname 1,2-dichlorohexane\n")


def test_a_recogniser_from_two_word_lists(run, tmp_path):
    (tmp_path / "chemical.txt").write_text("zorbitrol\nquorbitrol\nblorbitrol")
    (tmp_path / "english.txt").write_text("we added some more to the flask then")
    (tmp_path / "a.txt").write_text("We added some florbitrol.")
    run("train-recogniser", "chemical.txt", "english.txt")
    found = json.loads(run("extract", "a.txt", "--recogniser", "recogniser.npz", "--only", "mentions").out)
    assert [(m["start"], m["end"]) for m in found["mentions"]] == [(14, 24)]
