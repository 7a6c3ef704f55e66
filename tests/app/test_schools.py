from chemlore import Library

ARTICLE = """<article><front><article-meta><article-id pub-id-type="doi">10.1000/{name}</article-id></article-meta></front>
<body><p>In this paper we present a new method. N-Phenylbenzamide (1). White solid, mp {mp} °C.</p></body><back><ref-list>{references}</ref-list></back></article>"""
CITED = {"a1": "x y", "a2": "x y a1", "a3": "y", "b1": "p q", "b2": "p q", "alone": "z"}


def test_schools_aims_and_differences(tmp_path, run):
    for number, (name, cited) in enumerate(CITED.items()):
        references = "".join(
            f'<ref><mixed-citation>A work. <pub-id pub-id-type="doi">10.1000/{doi}</pub-id></mixed-citation></ref>'
            for doi in cited.split()
        )
        (tmp_path / f"{name}.xml").write_text(
            ARTICLE.format(name=name, mp=120 + 2 * number, references=references), encoding="utf-8"
        )
    library = Library(tmp_path / "chemlore-library")
    library.ingest(tmp_path)
    assert [([paper["paper"][8:] for paper in school.papers], school.foundations) for school in library.schools()] == [
        (["a1", "a2", "a3"], ["10.1000/y", "10.1000/x"]),
        (["b1", "b2"], ["10.1000/p", "10.1000/q"]),
    ]
    assert "2,,10.1000/b2" in run("schools", "--format", "csv").out
    assert {row["sentence"] for row in library.query("aims")} == {"In this paper we present a new method."}
    assert [
        {row["what"] for row in library.query("differences", first="10.1000/a1", second=f"10.1000/{other}")}
        for other in ("a2", "b1")
    ] == [{"aim"}, {"aim", "N-Phenylbenzamide"}]
