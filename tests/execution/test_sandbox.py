import socket
from dataclasses import replace
from pathlib import Path

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import BuildError, Machine
from pipeline.files.cache import cache_folder
from pipeline.model.errors import UserError
from tests.execution.programs import LIMITS, program, write
from tests.needs import needs

TRY = program("""
    import os, socket, sys
    for line in sys.stdin:
        try: print(bool(eval(line)))
        except OSError: print(False)""")


def succeeds(isolation, *attempts, source=TRY):
    with Machine(isolation) as machine:
        run = machine.run(source, "\n".join(attempts).encode(), LIMITS)
    assert run.status == 0, run.stderr
    return [word == b"True" for word in run.stdout.split()]


def test_only_an_unconfined_program_reaches_answers_folders_and_listeners(isolation, tmp_path):
    write(tmp_path, {"1.ans": "42"})
    with socket.create_server(("127.0.0.1", 0)) as listener:
        outcomes = succeeds(
            isolation,
            f"open('{tmp_path}/1.ans').read()",
            f"open('{tmp_path}/new', 'w')",
            f"socket.create_connection({listener.getsockname()}, 5)",
            f"os.listdir('{cache_folder()}/builds')",
            f"open('{Path(__file__)}')",
        )
    assert outcomes == [not isolation.confined] * 5
    assert (tmp_path / "new").exists() != isolation.confined


def test_only_the_scratch_folders_are_writable_and_they_are_bounded(sandbox):
    folders = [
        "'/'",
        "'/usr'",
        "'/dev'",
        "sys.prefix",
        "sys.path[0]",
        "'.'",
        "'/tmp'",
        "'/dev/shm'",
    ]
    outcomes = succeeds(sandbox, *(f"os.access({folder}, os.W_OK)" for folder in folders))
    assert outcomes == [False] * 5 + [True] * 3
    size = "(s := os.statvfs('{}')).f_blocks * s.f_frsize == 256 << 20"
    assert succeeds(sandbox, size.format("."), size.format("/tmp")) == [sandbox.bounded] * 2


def test_the_environment_is_clean(isolation, monkeypatch):
    monkeypatch.setenv("A_SECRET", "1")
    assert succeeds(isolation, "os.getenv('A_SECRET')", "os.getenv('PATH')") == [False, True]


def test_a_hidden_folder_is_empty_even_inside_a_mounted_one(sandbox, tmp_path):
    write(tmp_path, {"tool": "1", "tests/1.ans": "42"})
    source = replace(TRY, language=replace(TRY.language, paths=(str(tmp_path),)))
    reads = [f"open('{tmp_path}/{name}').read()" for name in ("tool", "tests/1.ans")]
    assert succeeds(sandbox, *reads, source=source) == [True, True]
    hiding = choose_isolation("on", [tmp_path / "tests"])
    assert succeeds(hiding, *reads, source=source) == [True, False]


def test_a_tool_in_the_home_folder_works_and_shows_nothing_else(sandbox, tmp_path, monkeypatch):
    tool = '#!/bin/sh\ncat "${0%/*}/../lib/word"; cat "${0%/*}/../notes" "${0%/*}/../../notes"'
    write(
        tmp_path,
        {"loaded/bin/tool": tool, "loaded/lib/word": "ok", "loaded/notes": "!", "notes": "!"},
    )
    (tmp_path / "loaded/bin/tool").chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path))
    source = replace(TRY, language=replace(TRY.language, run=("~/loaded/bin/tool",)))
    with Machine(sandbox) as machine:
        assert machine.run(source, b"", LIMITS).stdout == b"ok"


@pytest.mark.parametrize(
    "links",
    [
        {"mine/tool": "../loaded/bin/tool"},
        {"mine/tool": "../between", "between": "loaded/bin/tool"},
        {"mine": "loaded/bin"},
    ],
)
def test_a_tool_behind_a_link_finds_its_own_files(sandbox, tmp_path, links):
    tool = '#!/bin/sh\nreal=$(readlink -f "$0"); cat "${real%/*}/../lib/word"'
    write(tmp_path, {"loaded/bin/tool": tool, "loaded/lib/word": "ok"})
    (tmp_path / "loaded/bin/tool").chmod(0o755)
    for link, target in links.items():
        (tmp_path / link).parent.mkdir(exist_ok=True)
        (tmp_path / link).symlink_to(target)
    source = replace(TRY, language=replace(TRY.language, run=(f"{tmp_path}/mine/tool",)))
    with Machine(sandbox) as machine:
        assert machine.run(source, b"", LIMITS).stdout == b"ok"


@needs("gcc")
def test_the_compiler_is_confined_too(sandbox, tmp_path):
    write(tmp_path, {"answer.h": "int main() {}"})
    with Machine(sandbox) as machine, pytest.raises(BuildError, match="No such file"):
        machine.build(program(f'#include "{tmp_path}/answer.h"', "sol.c"))


def test_without_bubblewrap_auto_says_why_and_on_refuses(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "not installed" in choose_isolation("auto").description
    write(tmp_path, {"bwrap": "#!/bin/sh\necho 'no user namespaces' >&2; exit 1"})
    (tmp_path / "bwrap").chmod(0o755)
    assert not choose_isolation("auto").confined
    with pytest.raises(UserError, match="no user namespaces"):
        choose_isolation("on")
