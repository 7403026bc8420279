import os
import subprocess

import pytest

from clio_summarizer.files.keys import holds_private_key
from clio_summarizer.files.walk import Walk
from tests.cli.conftest import write

NAMES = ["a.txt", "a.log", "keep.log", "build/x.txt", "src/build/y.txt", "src/b.log", "src/deep/c.txt", "é t"]
KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\n" + "QUJD" * 16 + "\n-----END OPENSSH PRIVATE KEY-----\n"


def walk(root, home="/nowhere", gitignore=True):
    found = Walk(str(home), lambda path, error: pytest.fail(path), gitignore=gitignore).files(str(root))
    return sorted(os.path.relpath(path, root) for path in found)


@pytest.mark.parametrize("start", [".", "src"])
@pytest.mark.parametrize(
    "ignores",
    [
        {".gitignore": "*.log\n!keep.log\n"},
        {".gitignore": "\ufeff/build\r\né t\r\n"},
        {".gitignore": "build/\n!build/x.txt\n"},
        {".gitignore": "build/\n", "src/.gitignore": "!build/\n"},
        {".gitignore": "*.log\n", "src/.gitignore": "!b.log\n/deep\n"},
        {".gitignore": "*\n!*/\n!*.txt\n"},
        {".gitignore": "src/*\n!src/deep\n"},
        {".gitignore": "**/deep/**\n# a.txt\n!\nbroken\\\n[\n"},
        {".gitignore": "*.txt\n!src\n!build/\n"},
        {".git/info/exclude": "*.log\n", ".gitignore": "!a.log\n"},
    ],
)
def test_it_ignores_what_git_does(folder, ignores, start):
    subprocess.run(["git", "init", "-q", folder], check=True)
    write(folder, dict.fromkeys(NAMES, "x") | ignores)
    listing = ["git", "-c", "core.excludesFile=", "ls-files", "-zo", "--exclude-standard"]
    listed = subprocess.check_output(listing, cwd=folder / start, text=True).split("\0")
    assert walk(folder / start) == sorted(name for name in listed if name and ".gitignore" not in name)


def test_a_folder_that_is_named_is_walked_even_if_git_ignores_it(folder):
    write(folder, {".git/HEAD": "", ".gitignore": "data/\n", "data/a.csv": "x"})
    assert walk(folder) == []
    assert walk(folder / "data") == ["a.csv"]
    assert walk(folder, gitignore=False) == ["data/a.csv"]


def test_it_passes_over_hidden_files_links_pipes_and_the_home(folder, tmp_path):
    write(tmp_path, {"outside/secret": "x"})
    write(folder, {"a": "x", ".env": "x", ".cache/b": "x", "home/blobs.tier": "x"})
    (folder / "to-folder").symlink_to(tmp_path / "outside")
    (folder / "to-file").symlink_to(tmp_path / "outside/secret")
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe")
    assert walk(folder, home=folder / "home") == ["a"]


def test_it_passes_over_office_lock_files(folder):
    kept = ["a~$b.docx", "~$5 budget.txt", "~draft.docx"]
    write(folder, dict.fromkeys([*kept, "~$oposal.docx", "~$samples.XLSX", "talks/~$talk.pptx"], "x"))
    assert walk(folder) == kept


@pytest.mark.parametrize(
    ("name", "text", "is_key"),
    [
        ("id_ed25519", KEY, True),
        ("account.json", '{"private_key": "' + KEY.replace("\n", "\\n") + '"}', True),
        ("me.asc", "-----BEGIN PGP PRIVATE KEY BLOCK-----\nVersion: 2\n\n" + "QUJD" * 16, True),
        ("me.ppk", "PuTTY-User-Key-File-3: ssh-rsa\n", True),
        ("age.txt", "# created\nAGE-SECRET-KEY-1" + "Q" * 58, True),
        ("server.P12", "", True),
        ("server.pem", KEY.replace("OPENSSH PRIVATE KEY", "CERTIFICATE"), False),
        ("parser.py", 'HEADER = "-----BEGIN RSA PRIVATE KEY-----"\n', False),
    ],
)
def test_private_keys_are_told_by_their_content(name, text, is_key):
    assert holds_private_key(name, text.encode()) == is_key
