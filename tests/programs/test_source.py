import pickle
import subprocess
from pathlib import Path

import pytest

from pipeline.model.errors import UserError
from pipeline.programs.languages import language_of, load_languages
from pipeline.programs.source import NotAProgram, Source, read_source, source_from_files
from tests.execution.programs import LANGUAGES, write
from tests.needs import needs

PROJECTS = [
    {"a/sol.cpp": '#include "../lib/x.h"', "lib/x.h": '#include "y.hpp"', "lib/y.hpp": ""},
    {
        "sol.py": "import a, os\nfrom p import q",
        "a.py": "",
        "p/q.py": "from . import r",
        "p/r.py": "",
    },
    {"a/sol.py": "sys.path.append(here + '/../lib')\nimport x", "lib/x.py": ""},
    {"Sol.java": "import p.B; class Sol { A a; }", "A.java": "", "p/B.java": "package p;"},
    {"sol.rs": "mod a;", "a/mod.rs": "mod b;", "a/b.rs": ""},
    {"sol.js": "require('./a')", "a.js": "import b from './b.mjs'", "b.mjs": ""},
]


@pytest.mark.parametrize("files", PROJECTS, ids=lambda files: next(iter(files)))
def test_a_file_brings_what_it_needs_and_no_more(tmp_path, files):
    entry = next(iter(files))
    write(tmp_path, {**files, "Other" + Path(entry).suffix: ""})
    source = read_source(tmp_path / entry, LANGUAGES)
    assert (source.entry, set(source.files)) == (entry, set(files))
    assert Source.from_bytes(source.to_bytes()) == pickle.loads(pickle.dumps(source)) == source


def test_an_include_cannot_fetch_an_answer_or_a_private_file(tmp_path):
    names = ["1.ans", "link.h", "../.private/key.h", "../key", f"{tmp_path}/far.h"]
    write(tmp_path, {"a/1.ans": "", ".private/key.h": "", "key": "", "far.h": ""})
    write(tmp_path, {"a/sol.c": "".join(f'#include "{name}"\n' for name in names)})
    (tmp_path / "a/link.h").symlink_to("1.ans")
    assert set(read_source(tmp_path / "a/sol.c", LANGUAGES).files) == {"sol.c"}
    assert set(read_source(tmp_path / "a", LANGUAGES).files) == {"sol.c"}


@needs("git")
def test_a_revision_has_its_own_headers_even_if_the_folder_is_gone(tmp_path):
    write(tmp_path, {"a/sol.c": '#include "../x.h"', "x.h": "old"})
    git = ["git", "-C", tmp_path, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (
        ["init"],
        ["add", "."],
        ["commit", "--no-gpg-sign", "-m", "1"],
        ["rm", "-r", "a"],
    ):
        subprocess.run([*git, *command], check=True, capture_output=True)
    write(tmp_path, {"x.h": "new"})
    (tmp_path / "build/debug").mkdir(parents=True)
    for path in ("a/sol.c", "a", "build/debug/../../a/sol.c"):
        assert read_source(tmp_path / path, LANGUAGES, "HEAD").files["x.h"] == b"old\n"
    with pytest.raises(UserError, match=r"sol.c@nope: git says"):
        read_source(tmp_path / "a/sol.c", LANGUAGES, "nope")
    with pytest.raises(UserError, match=r"b.c@HEAD: no such file"):
        read_source(tmp_path / "b.c", LANGUAGES, "HEAD")


@needs("git")
def test_a_revision_follows_its_own_links_and_never_todays(tmp_path):
    write(tmp_path, {"repo/old/a.py": "old", "repo/new/a.py": "new", "outside/a.py": "outside"})
    repo, link = tmp_path / "repo", tmp_path / "repo/best"
    link.symlink_to("old")
    (repo / "loop.py").symlink_to("loop.py")
    (tmp_path / "way").symlink_to(repo)
    git = ["git", "-C", repo, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "1"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    for today in ("new", "../outside"):
        link.unlink()
        link.symlink_to(today)
        for path in (link, link / "a.py", tmp_path / "way/best/a.py"):
            assert read_source(path, LANGUAGES, "HEAD").files == {"a.py": b"old\n"}
    for revision in (None, "HEAD"):
        with pytest.raises(UserError, match="no such file"):
            read_source(repo / "loop.py", LANGUAGES, revision)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["sol.py", "sol"])
def test_a_file_is_the_same_program_however_it_was_saved(name, encoding):
    saved = source_from_files({name: "#!/bin/sh\r\né".encode(encoding)}, LANGUAGES)
    assert saved.files == {name: "#!/bin/sh\né\n".encode()}


@pytest.mark.parametrize(
    "files",
    [
        {"z.cpp": b"int main() {}", "main.cpp": b"int f();", "run.sh": b"", "._z.cpp": b""},
        {"z.py": b"import a", "a.py": b"if __name__ == '__main__': pass"},
        {"Z.java": b"class Z { static void main(String[] a) {} }", "A.java": b"// void main()"},
        {"z.c": b"int main() {}", "a.c": b"// int main() {}\nint main();"},
        {"z.py": b"print(1)", "a.py": b"def f(): pass"},
        {"main.js": b"", "a.js": b"", "README": b""},
    ],
)
def test_the_main_file_is_found(files):
    assert source_from_files(files, LANGUAGES).entry == next(iter(files))


@pytest.mark.parametrize("names", [[], ["notes.txt"], ["a.py", "b.py"], ["../a.py"], ["/a.py"]])
def test_what_is_not_one_program_is_refused(names):
    with pytest.raises(NotAProgram):
        source_from_files(dict.fromkeys(names, b""), LANGUAGES)


def test_a_damaged_stored_program_is_refused():
    stored = source_from_files({"a.py": b"pass"}, LANGUAGES).to_bytes()
    for data in (stored[:-1], b"", b"[]", stored.replace(b'"format": 1', b'"format": 2')):
        with pytest.raises(UserError, match="damaged"):
            Source.from_bytes(data)


def test_a_new_language_takes_its_suffix_and_a_changed_one_keeps_its_other_keys():
    pypy = {"suffixes": [".py"], "run": ["pypy3", "{entry}"]}
    languages = load_languages({"pypy": pypy, "c": {"static": []}})
    names = [language_of(Path(name), languages).name for name in ("a.py", "a.PY", "a.C", "a.c")]
    assert names == ["pypy", "pypy", "cpp", "c"]
    assert (languages["c"].static, languages["c"].build) == ((), LANGUAGES["c"].build)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"c": {"biuld": []}}, "did you mean 'build'"),
        ({"pyton": {"run": ["x"]}}, "did you mean 'python'"),
        ({"c": {"run": ["{binry}"]}}, "did you mean 'binary'"),
        ({"c": {"run": "a.out"}}, "list of strings"),
        ({"c": {"out_of_memory": "("}}, "not a regular expression"),
    ],
)
def test_a_mistake_in_a_language_is_explained(overrides, message):
    with pytest.raises(UserError, match=message):
        load_languages(overrides)


def test_a_source_knows_where_its_files_lie_and_is_the_same_wherever_that_is(tmp_path, monkeypatch):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "sol.py").write_text("print(1)")
    monkeypatch.chdir(tmp_path)
    one, other = (read_source(tmp_path / each / "sol.py", load_languages()) for each in "ab")
    assert (one.digest, one.exact_digest) == (other.digest, other.exact_digest)
    assert Source.from_bytes(other.to_bytes()).real_path("./sol.py") == "b/sol.py"
