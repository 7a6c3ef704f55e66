import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from chemlore import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples_in(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if examples_in(page, language)], ids=lambda page: page.name
    )


@pages_with("sh")
def test_commands(page, run, examples, tmp_path):
    shutil.copytree(examples, tmp_path / "examples")
    commands = re.findall(r"(?:^|&& )chemlore ([^&\n]+)", "".join(examples_in(page, "sh")), re.M)
    results = {command: run(*shlex.split(command)) for command in commands}
    assert results
    assert {command: result.err for command, result in results.items() if result.status} == {}


@pages_with("pycon")
def test_python(page, examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(examples, "examples")
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pages_with("sparql")
def test_queries(page, library):
    assert all(library.query(query) for query in examples_in(page, "sparql"))


def test_every_command_and_option_is_documented():
    text = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    for name, command in cli.app.commands.items():
        (row,) = re.findall(rf"^\| `{name}[ `].*", text, re.M)
        options = {max(parameter.opts, key=len) for parameter in command.params if parameter.opts[0].startswith("-")}
        assert {option for option in options - {"--library"} if option not in row} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
