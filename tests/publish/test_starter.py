import json
import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml

from sitegen.publish.starter import files as starter
from sitegen.publish.starter.source import source_in
from tests.conftest import ROOT
from tests.sample_course import files_in

WORKFLOW = ".github/workflows/pages.yml"


def test_the_starter_builds_with_no_warning_and_its_readme_is_true(run, tmp_path, monkeypatch):
    assert run("new", "my course").stdout.rstrip().endswith('"my course"')
    monkeypatch.chdir(tmp_path / "my course")
    readme = (tmp_path / "my course/README.md").read_text(encoding="utf-8")
    commands = re.findall(r"\| `sitegen (.*)` \|", readme.replace(".pdf", ".html"))
    assert len(commands) == 7
    for command in commands:
        result = run(*shlex.split(command))
        assert (result.exit_code, result.stderr) == (0, ""), command
    site = files_in(tmp_path / "my course/site")
    assert {"glossary.html", "reports/cafe.html", "datasets/cafe.csv"} <= site.keys()
    assert b"data-key='" in site["lessons/2-practice.html"]
    assert b"data-key='" not in site["lessons/3-homework.html"]


def test_full_is_the_shipped_course_without_templates(run, tmp_path):
    assert run("new", "full", "--full").exit_code == 0
    names = {".github", ".gitignore", "README.md", "content", "datasets"}
    assert {path.name for path in (tmp_path / "full").iterdir()} == names
    for part in ("content", "datasets"):
        assert files_in(tmp_path / "full" / part) == files_in(ROOT / part)
    readme = (tmp_path / "full/README.md").read_text(encoding="utf-8")
    assert (tmp_path / "full" / re.findall(r"content/\S+\.md", readme)[-1]).is_file()


@pytest.mark.parametrize("mine", ["c/datasets/cafe.csv", "c/content/course.toml", "c/content", "c"])
def test_nothing_is_written_if_something_is_in_the_way(write, run, mine):
    folder = write({mine: "mine"})
    result = run("new", "c")
    assert result.exit_code == 1 and result.stderr.startswith(f"{mine}: this exists already")
    assert files_in(folder) == {mine: b"mine"}


def test_a_new_repository_keeps_its_readme(write, run):
    folder = write({"README.md": "mine"})
    result = run("new", ".")
    assert result.exit_code == 0 and "README.md: warning: this file exists" in result.stderr
    assert files_in(folder)["README.md"] == b"mine" and WORKFLOW in files_in(folder)


@pytest.mark.parametrize(
    ("url", "kind", "source"),
    [
        ("https://example.org/a/b.git", "vcs_info", "git+https://example.org/a/b.git@abc"),
        ("https://example.org/s-1.whl", "archive_info", "https://example.org/s-1.whl"),
        ("file:///home/me/sitegen", "vcs_info", ""),
        ("file:///home/me/s-1.whl", "archive_info", ""),
        ("ssh://git@example.org/a/b", "vcs_info", ""),
        ("https://me:secret@example.org/a/b", "vcs_info", ""),
        ("https://example.org/s-1.whl?token=secret", "archive_info", ""),
        ("https://localhost/a/b", "vcs_info", ""),
        ("https://git.internal/a/b", "vcs_info", ""),
    ],
)
def test_only_an_address_that_others_can_use_is_recorded(url, kind, source):
    assert source_in(json.dumps({"url": url, kind: {"vcs": "git", "commit_id": "abc"}})) == source


@pytest.mark.skipif(sys.platform == "win32", reason="the workflow's step is a bash script")
@pytest.mark.parametrize(
    ("recorded", "variable", "wheels", "said"),
    [
        ("", "", [], "::error::Say where"),
        ("git+R", "", [], "install git+R"),
        ("git+R", "", [1], "install tools/regression_sitegen-1.whl"),
        ("git+R", "git+V", [1], "install git+V"),
        ("", "", [1, 2], "::error::The tools folder"),
    ],
)
def test_the_workflow_chooses_a_source(write, run, monkeypatch, recorded, variable, wheels, said):
    monkeypatch.setattr(starter, "public_source", lambda: recorded)
    folder = write({f"tools/regression_sitegen-{version}.whl": "" for version in wheels})
    run("new", ".")
    workflow = yaml.safe_load((folder / WORKFLOW).read_bytes())
    step = next(step for step in workflow["jobs"]["build"]["steps"] if "env" in step)
    done = subprocess.run(
        ["bash", "-e", "-c", 'python() { echo "$@"; }\n' + step["run"]],
        env=os.environ | workflow["env"] | {"SITEGEN_SOURCE": variable},
        capture_output=True,
        encoding="utf-8",
    )
    assert said in done.stdout and done.returncode == said.startswith("::error")


def test_the_workflow_runs_daily(tmp_path, run):
    run("new", ".")
    # To YAML 1.1, "on" means true.
    triggers = yaml.safe_load((tmp_path / WORKFLOW).read_bytes())[True]
    assert triggers["schedule"] == [{"cron": "17 0 * * *", "timezone": "UTC"}]
