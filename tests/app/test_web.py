import io
import shutil
import threading

import pytest
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from selenium import webdriver
from selenium.webdriver.common.by import By
from werkzeug.serving import make_server

from chemlore import Library
from chemlore.web import bounded
from chemlore.web.server import create_app


@pytest.fixture(scope="module")
def client(library):
    return create_app(library).test_client()


@pytest.fixture(scope="module")
def address(library):
    server = make_server("127.0.0.1", 0, create_app(library), threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("needs Chromium and chromedriver")
    options = webdriver.ChromeOptions()
    for argument in "--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking":
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        chromium.implicitly_wait(20)
        yield chromium


def test_from_a_class_to_a_compound_to_the_words_of_its_melting_point(browser, address):
    browser.get(address)
    browser.find_element(By.LINK_TEXT, "organic molecular entity").click()
    browser.find_element(By.NAME, "pattern").send_keys("Clc1ccccc1\n")
    browser.find_element(By.XPATH, "//input[@value='Clc1ccccc1']")
    browser.find_element(By.PARTIAL_LINK_TEXT, "Chlorophenyl").click()
    row = browser.find_element(By.XPATH, "//tr[starts-with(td, 'mp')]")
    assert browser.execute_script("return document.images[0].naturalWidth") > 0
    row.find_element(By.TAG_NAME, "a").click()
    assert "".join(mark.text for mark in browser.find_elements(By.CLASS_NAME, "here")) == "mp 113–115 °C (ethanol)"


def test_from_the_search_box_to_a_route_to_the_meaning_of_a_sentence(browser, address):
    browser.get(address)
    browser.find_element(By.NAME, "q").send_keys("paracetamol\n")
    browser.find_element(By.PARTIAL_LINK_TEXT, "Hydroxyphenyl").click()
    browser.find_element(By.LINK_TEXT, "Route").click()
    browser.find_element(By.XPATH, "//h1[.='Route']/..//a[.='analgesics.txt']").click()
    browser.find_element(By.CLASS_NAME, "meaning").click()
    assert "_be_v" in browser.find_element(By.XPATH, "//h1[.='RMRS']/../table").text


def test_a_row_of_an_answer_leads_to_its_words(browser, address):
    browser.get(f"{address}/query?stock=melting-points")
    browser.find_element(By.LINK_TEXT, "analgesics.txt").click()
    assert "°C" in "".join(mark.text for mark in browser.find_elements(By.CLASS_NAME, "here"))


def test_a_pasted_manuscript_is_checked_and_stays_text(browser, address):
    browser.get(f"{address}/check")
    browser.find_element(By.NAME, "text").send_keys("<img src=x> Phenol (0.94 g, 100 mmol) was dissolved and cooled.")
    browser.find_element(By.TAG_NAME, "button").click()
    assert "9.99 mmol" in browser.find_element(By.TAG_NAME, "li").text
    assert browser.find_element(By.CLASS_NAME, "paragraph").text.startswith("<img src=x>")


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/papers", 200, "Two chalcones"),
        ("/compounds?low=130&high=140", 200, "2 in all"),
        ("/compounds?pattern=c1cc", 400, "not a valid SMARTS"),
        ("/compound/NONE", 404, "Not Found"),
        ("/query?stock=substructure&$pattern=c1ccncc1", 200, "N-(Pyridin-2-yl)acetamide"),
        ("/compounds?yield=101", 200, "0 in all"),
        ("/compounds?findings=on", 200, "0 in all"),
        ("/papers?first=Chalcone&second=alcohols", 200, "1 in all"),
        ("/papers?first=nothing", 400, "no class has this label"),
        ("/find?q=aspirin", 200, "2-Acetoxybenzoic acid"),
        ("/find?q=[NX3]c1ccncc1", 200, "N-(Pyridin-4-yl)acetamide"),
        ("/find?q=heat+a+mixture", 200, "Sentences that mean this"),
        ("/find?q=(((", 200, "Nothing matches"),
        ("/reactions?class=N-acylation+to+amide", 200, "analgesics.txt"),
        ("/route/RZVAJINKPMORJF-UHFFFAOYSA-N?iri=other", 200, "0 in all"),
        ("/analogues?smiles=CC(=O)Nc1ccncc1", 200, "N-(Pyridin-3-yl)acetamide"),
        ("/citations", 200, "0 in all"),
        ("/answer.csv?stock=papers", 200, "paper,year,title,file"),
        ("/answer.sdf?stock=substructure&$pattern=Cl", 200, "$$$$"),
        ("/query?query=SELECT+{", 400, "not valid SPARQL"),
    ],
)
def test_pages(client, path, status, words):
    response = client.get(path)
    assert response.status_code == status
    assert words in response.text


def test_an_uploaded_file(client, examples):
    upload = io.BytesIO((examples / "chalcones.xml").read_bytes()), "mine.xml"
    assert "The checks found nothing" in client.post("/check", data={"file": upload}).text


def test_an_outside_client_speaks_the_protocol(address):
    assert len(SPARQLStore(f"{address}/sparql").query("SELECT ?d { ?d a <urn:chemlore:ontology#Document> }")) == 3


def test_the_endpoint_neither_writes_nor_answers_another_host(client):
    assert client.post("/sparql", data={"update": "DROP ALL"}).status_code == 400
    assert client.get("/papers", headers={"Host": "elsewhere.example"}).status_code == 400


def test_a_runaway_query_is_stopped(client, monkeypatch):
    monkeypatch.setattr(bounded, "MAX_SECONDS", 2)
    response = client.get(
        "/sparql", query_string={"query": "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"}
    )
    assert (response.status_code, "limit of 2 s" in response.text) == (503, True)


def test_a_folder_with_no_library_says_what_to_do(tmp_path):
    assert "chemlore ingest" in create_app(Library(tmp_path / "none")).test_client().get("/").text


def test_one_self_contained_file(run, examples):
    page = run("extract", examples / "analgesics.txt", "--format", "html").out
    assert 'title="CC(=O)Oc1ccccc1C(=O)O"' in page
    assert 'href="/' not in page
