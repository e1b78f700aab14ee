"""The pieces of a package whose problem is to double a number."""

import zipfile

INI = "domjudge-problem.ini"
CURRENT = "problem_format_version: 2025-09\n"
DOUBLE = "print(2 * int(input()))\n"


def cases(*names):
    pairs = ((".in", "1\n"), (".ans", "2\n"))
    return {f"data/{name}{suffix}": text for name in names for suffix, text in pairs}


SMALLEST = {"problem.yaml": "", "submissions/accepted/double.py": DOUBLE} | cases("secret/1")
NO_TESTS = dict.fromkeys(cases("secret/1"))


GROUPED = NO_TESTS | cases("sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/more/2")
GROUPED_FLAT = GROUPED | dict.fromkeys(cases("secret/b/more/2")) | cases("secret/b/2")


def current(secret="", a="max_score: 40", b="max_score: 60"):
    settings = {"secret": secret, "secret/a": a, "secret/b": b}
    files = {f"data/{name}/test_group.yaml": text for name, text in settings.items()}
    return GROUPED | files | {"problem.yaml": CURRENT + "type: scoring"}


def legacy(**changes):
    settings = {
        "root": "on_reject: continue\ngrader_flags: ignore_sample",
        "secret": "grader_flags: first_error accept_if_any_accepted",
        "a": "on_reject: break\naccept_score: 40\ngrader_flags: min",
        "b": "accept_score: 30\ngrader_flags: always_accept",
    } | changes
    folders = {"root": "", "secret": "secret/", "a": "secret/a/", "b": "secret/b/"}
    files = {f"data/{folders[name]}testdata.yaml": text for name, text in settings.items()}
    return GROUPED_FLAT | files | {"problem.yaml": "type: scoring"}


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path
