"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from clio_summarizer.runtime.chain import Chain
from clio_summarizer.runtime.compose import Compose

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language, having, but=""):
    return [
        pytest.param(code, id=f"{page.stem}-{index}")
        for page in PAGES
        if page.stem != but
        for index, code in enumerate(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S))
        if re.search(having, code, re.M)
    ]


@pytest.mark.parametrize("code", blocks("python", r"^(import|from) clio_summarizer"))
def test_a_whole_program_runs(code, home):
    finished = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


@pytest.mark.parametrize("text", blocks("yaml", "^compose:", but="iowarp"))  # those need a cluster
def test_a_whole_compose_file_is_valid(text, home):
    compose = Compose(yaml.safe_load(text))
    Chain(compose, home)
    assert [warning for warning in compose.warnings if "volatile" not in warning] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    broken = []
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor and target.exists() else []
        anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(f"{path}#{anchor}")
    assert broken == []
