"""The manual's links lead somewhere, and it and `--help` cover every command."""

import re
import shlex

import click
import pytest

from sitegen.cli import main
from tests.conftest import ROOT
from tests.docs.manual import PAGES, prose

COMMANDS = main.list_commands(click.Context(main))


def command(name):
    return main.get_command(click.Context(main), name)


def links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r'\]\(([^)\s]+)\)|src="([^"]+)"', text)
    return [link for link in map("".join, found) if "://" not in link]


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    def resolves(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not resolves(link)] == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {ROOT / link for link in links(ROOT / "README.md")}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_help_and_is_on_a_page_about_its_command(name):
    texts = (page.read_text("utf-8") for page in PAGES)
    # A figure is fitted with a report's options.
    about = [f"sitegen {name}", *["sitegen report"] * (name == "figure")]
    manual = "".join(text for text in texts if any(each in text for each in about))
    for option in command(name).params:
        if isinstance(option, click.Option):
            assert option.help, option.opts
            # Reading settings are listed once, under the names that a .toml file gives them.
            spellings = [*(rf"{flag}(?![\w-])" for flag in option.opts), rf"\| `{option.name}`"]
            spellings.append(rf"\| `\w+`, `{option.name}`")
            assert re.search("|".join(spellings), manual), option.opts


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_examples_that_use_real_options(name, run):
    shown = re.findall(rf"^ +sitegen {name}\b(.*)", run(name, "--help").output, re.M)
    assert shown
    for line in shown:
        command(name).make_context(name, shlex.split(line))
