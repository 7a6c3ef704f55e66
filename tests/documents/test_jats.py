import pytest

from chemlore import InputError

ARTICLE = """<article><front><article-meta>
<article-id pub-id-type="doi">10.5555/a:b?c</article-id>
<title-group><article-title>On <italic>N</italic>-oxides</article-title></title-group>
<contrib-group><contrib><name><surname>Surname</surname><given-names>Given</given-names></name></contrib></contrib-group>
<pub-date><year>2021</year></pub-date><pub-date><year>2020</year></pub-date>
</article-meta></front><body><sec><title>Experimental</title>
<p>Amide <bold>4a</bold> was dried over Na<sub>2</sub>SO<sub>4</sub><fig><caption><p>A figure.</p></caption></fig>
and melted at 80 <sup>o</sup>C<xref ref-type="bibr">12</xref>.</p>
<table-wrap><table><tr><td>4a</td><td/><td>80</td></tr></table></table-wrap></sec></body></article>"""


def test_metadata(read):
    document = read("paper.xml", ARTICLE)
    assert (document.id, document.title, document.year) == ("10.5555/a:b?c", "On N-oxides", 2020)
    assert document.authors == ("Given Surname",)


def test_styles_and_sections_are_spans_of_the_text(read):
    document = read("paper.xml", ARTICLE)
    styled = {style: [span.of(document.text) for span in spans] for style, spans in document.styles.items()}
    assert styled["bold"] == ["4a"]
    assert styled["subscript"] == ["2", "4"]
    assert [section.heading.of(document.text) for section in document.sections] == ["Experimental"]


def test_a_figure_does_not_cut_a_sentence_and_a_citation_does_not_join_a_number(read):
    assert "Na2SO4 and melted at 80 °C  ." in read("paper.xml", ARTICLE).readable()


def test_empty_cells_keep_their_place(read):
    assert "4a\t\t80" in read("paper.xml", ARTICLE).text


def test_entities_are_neither_fetched_nor_expanded(read, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("classified")
    doctype = f'<!DOCTYPE article [<!ENTITY file SYSTEM "{secret.as_uri()}"><!ENTITY big "aaaaaaaa">]>'
    assert read("paper.xml", f"{doctype}<article><body><p>a &file; b &big;</p></body></article>").text == "a b\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<article><body>", "malformed XML"),
        ("", "empty"),
        ("<invoice/>", "<invoice>"),
        ("<article/>", "no title"),
        ("<article><body>" + "<sec>" * 2000 + "</sec>" * 2000 + "</body></article>", "depth"),
    ],
    ids=["unclosed", "empty", "unknown root", "no content", "too deep"],
)
def test_bad_files_are_refused_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=f"paper.xml: .*{cause}"):
        read("paper.xml", content)
