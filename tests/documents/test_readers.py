import io
import tarfile
import zipfile

import pytest
from matplotlib.figure import Figure

import chemlore
from chemlore import InputError
from chemlore.documents.sources import sources_in


def styled(document, style):
    return [span.of(document.text) for span in document.styles.get(style, ())]


def blocks(document):
    return [(kind, document.text[start:end]) for start, end, kind in document.blocks]


def pdf(*pages):
    """Each page is (x, y, text, size, weight) in points."""
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages

    file = io.BytesIO()
    with rc_context({"pdf.use14corefonts": True, "font.family": "Courier"}), PdfPages(file) as book:
        for pieces in pages:
            figure = Figure((600 / 72, 800 / 72))
            for x, y, text, size, weight in pieces:
                figure.text(x / 600, y / 800, text, size=size, weight=weight)
            book.savefig(figure)
    return file.getvalue()


def column(x, y, *lines):
    return [(x, y - 12 * number, line, 10, "normal") for number, line in enumerate(lines)]


def test_pdf_columns_running_heads_and_hyphens(read):
    first = [
        *column(40, 770, "Journal of Examples 1"),
        *column(40, 600, "The crude solid was recrystallised from", "ethanol and then dried over the phospho-"),
        *column(320, 600, "rus pentoxide to give white 4-nitro-2-", "chlorophenol, which was stored cold."),
    ]
    second = [*column(40, 770, "Journal of Examples 2"), *column(40, 600, "No more was done.")]
    assert [text for _, text in blocks(read("a.pdf", pdf(first, second)))] == [
        "The crude solid was recrystallised from ethanol and then dried over the phosphorus pentoxide to give white "
        "4-nitro-2-chlorophenol, which was stored cold.",
        "No more was done.",
    ]


def test_pdf_subscripts_bold_labels_and_citations(read):
    pieces = [
        ("Amide ", 0, 10),
        ("13", 0, 10),
        ("51", 4, 7),
        (" was dried over Na", 0, 10),
        ("2", -2, 7),
        ("SO", 0, 10),
    ]
    page, x = [], 40
    for text, rise, size in [*pieces, ("4", -2, 7), (" for a day.", 0, 10)]:
        page.append((x, 600 + rise, text, size, "bold" if text == "13" else "normal"))
        x += 0.6 * size * len(text)
    document = read("a.pdf", pdf(page))
    assert document.readable() == "Amide 13   was dried over Na2SO4 for a day. "
    assert (styled(document, "bold"), styled(document, "subscript")) == (["13"], ["2", "4"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.pdf", pdf([]), "scan"), ("a.pdf", b"%PDF-1.4", "not a readable PDF"), ("a.docx", b"PK", "not a Word")],
    ids=["scan", "cut", "docx"],
)
def test_unreadable_files_say_why(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


def test_html_of_an_unknown_layout(read):
    document = read(
        "a.html",
        """<meta name="citation_doi" content="10.5555/x"><meta name="citation_title" content="On amides"><nav>Menu</nav>
        <h2>2. Experimental</h2><h3>Amide <b>4a</b></h3><p>As before<a href="#ref2">2</a>.<script>x()</script></p>
        <ol><li id="ref1">One, 1999.</li><li id="ref2">Two, 2001. <a href="https://doi.org/10.5555/y">link</a></li></ol>""",
    )
    assert blocks(document) == [
        ("title", "On amides"),
        ("heading", "2. Experimental"),
        ("heading", "Amide 4a"),
        ("paragraph", "As before2."),
    ]
    assert [section.role for section in document.sections] == ["experimental", "experimental"]
    (citation,) = document.citations
    assert document.references[citation.references[0]][1:] == ("2", "10.5555/y", 2001)
    assert "abstract" in document.notice


def test_html_that_was_pretty_printed(read):
    parts = [
        "<p>",
        "In CH",
        "<sub>",
        "2",
        "</sub>",
        "Cl",
        "<sub>",
        "2",
        "</sub>",
        "at 0 °C.",
        "<sup>",
        "1",
        "</sup>",
        "H NMR",
        "</p>",
    ]
    assert read("a.html", "\n ".join(parts)).text == "In CH2Cl2 at 0 °C. 1H NMR\n"


def test_markdown(read):
    document = read(
        "a.md", "# Results\n\nAmide **4a** [1].\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n## References\n\n[1] Some work, 2001."
    )
    assert styled(document, "bold") == ["4a"]
    assert ("row", "1\t2") in blocks(document)
    assert [citation.references for citation in document.citations] == [(0,)]


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in files.items():
            package.writestr(name, content)
    return file.getvalue()


def test_docx_with_tracked_changes_and_the_symbol_font(read):
    body = """<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p>
    <w:r><w:rPr><w:b/></w:rPr><w:t>4</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>a</w:t></w:r>
    <w:del><w:r><w:t> wrongly</w:t></w:r></w:del><w:ins><w:r><w:t> was in 5 </w:t></w:r></w:ins>
    <w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m</w:t></w:r><w:r><w:t>L.</w:t></w:r></w:p></w:body></w:document>"""
    document = read("a.docx", zipped({"word/document.xml": body}))
    assert (document.text, styled(document, "bold")) == ("4a was in 5 μL.\n", ["4a"])


US_PATENT = """<?xml version="1.0"?>
<us-patent-grant country="US" date-publ="20080101"><us-bibliographic-data-grant><publication-reference><document-id>
<doc-number>0{}</doc-number><kind>B2</kind></document-id></publication-reference><invention-title>Amides</invention-title>
</us-bibliographic-data-grant><description><heading>EXAMPLE 1</heading><p>H<sub>2</sub>O</p></description></us-patent-grant>
"""


def test_a_weekly_file_of_patents(tmp_path):
    (path := tmp_path / "week.xml").write_text(US_PATENT.format(1) + US_PATENT.format(2))
    first, second = (source.read() for source in sources_in(path))
    assert (first.id, second.id, first.year, first.text) == ("US1B2", "US2B2", 2008, "Amides\nEXAMPLE 1\nH2O\n")


def test_elsevier(read):
    document = read(
        "a.xml",
        """<full-text-retrieval-response xmlns:ce="c"><coredata><doi>10.5555/e</doi><title>T</title></coredata><originalText>
        <head><ce:title>T</ce:title></head><body><ce:sections><ce:section><ce:label>1</ce:label>
        <ce:section-title>Introduction</ce:section-title><ce:para>CO<ce:inf>2</ce:inf></ce:para></ce:section></ce:sections></body>
        </originalText></full-text-retrieval-response>""",
    )
    assert (document.id, document.text, document.sections[0].role) == (
        "10.5555/e",
        "T\n1 Introduction\nCO2\n",
        "introduction",
    )


def test_archives_and_a_bad_member(tmp_path, examples):
    (tmp_path / "a.zip").write_bytes(
        zipped({"x/bad.xml": "<", "__MACOSX/._b.txt": "?", "b.txt": "Phenol.", "c.png": "?"})
    )
    with tarfile.open(tmp_path / "b.tar.gz", "w:gz") as tape:
        tape.add(examples / "chalcones.xml", "chalcones.xml")
    bad, text, article = chemlore.extract(tmp_path, only_mentions=True)
    assert "a.zip, x/bad.xml: malformed" in str(bad)
    assert (text.document.id, article.document.id) == ("b.txt", "chalcones.xml")


def test_an_archive_that_expands_too_far_is_refused(tmp_path):
    (path := tmp_path / "a.zip").write_bytes(zipped({"a.txt": b"0" * 120_000_000}))
    assert "expands past the limit" in str(next(sources_in(path)))


def test_pdf_and_jats_of_one_paper_agree(shared):
    def facts(path):
        (record,) = chemlore.extract(path)
        values = (v for c in record.compounds for s in c.spectra for v in ((s.nucleus, p.shift) for p in s.peaks))
        return {*values, *(c.structure.inchikey for c in record.compounds if c.structure and c.spectra)}

    pairs = [
        (facts(path), facts(shared / "papers/jats" / f"{path.stem}.xml"))
        for path in sorted(shared.glob("papers/pdf/PMC*.pdf"))
        if (shared / "papers/jats" / f"{path.stem}.xml").exists()
    ]
    assert sum(2 * len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs) > 0.9
