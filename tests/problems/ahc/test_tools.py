"""Tools shaped like AtCoder's, and Cargo projects. A folder of crates is the registry."""

from pathlib import Path

import pytest

from pipeline.layouts import load_path
from pipeline.model.errors import JudgeError, UserError
from pipeline.problems.checkers.scores import read_atcoder_score
from pipeline.programs.source import read_source
from pipeline.settings.request import ProblemOptions
from tests.harness import OUT, failures, rows
from tests.needs import needs
from tests.problems.files import LANGUAGES, write

MANIFEST = '[package]\nname = "%s"\nversion = "1.0.0"\nedition = "2021"\n'
TOOLS = {
    "tools/Cargo.toml": MANIFEST % "tools",
    "tools/src/bin/gen.rs": """
        fn main() {
            let seed = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
            let n: u64 = seed.trim().parse().unwrap();
            std::fs::write("in/0000.txt", format!("{}\\n", n + 10)).unwrap();
        }""",
    "tools/src/bin/vis.rs": """
        fn main() {
            let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
            match output.trim().parse::<u64>() {
                Ok(n) => println!("Score = {}", n),
                Err(_) => println!("Score = 0\\nParse error"),
            }
            std::fs::write("vis.html", format!("<svg>{}</svg>", output.trim())).unwrap();
        }""",
}
TESTER = """
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    fn main() {
        let words: Vec<String> = std::env::args().collect();
        let input = std::io::stdin().lock().lines().next().unwrap().unwrap();
        for label in ["Score", "Score for ground truth"] {
            let mut child = Command::new(&words[1]).args(&words[2..])
                .stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let mut said = String::new();
            let _ = writeln!(child.stdin.as_ref().unwrap(), "{}", input);
            let _ = BufReader::new(child.stdout.take().unwrap()).read_line(&mut said);
            match said.trim().parse::<u64>() {
                Ok(n) => {
                    let _ = writeln!(child.stdin.as_ref().unwrap(), "bye");
                    eprintln!("{} = {}", label, n)
                }
                Err(_) => eprintln!("Parse error\\n{} = 0", label),
            }
        }
    }"""
MAIN = "fn main() {}"


@pytest.mark.parametrize(
    ("said", "reason", "score"),
    [
        (b"Score = 7\n", "", 7),
        (b"Score = 0\n", "", 0),
        (b"Too many moves\nScore = 0\n", "wrong_answer", None),
        (b"Score = 0\nToo many moves\n", "wrong_answer", None),
        (b"Turns = 3\nScore = 7\n", "", 7),
    ],
)
def test_a_zero_with_a_reason_is_a_rejection(said, reason, score):
    finding = read_atcoder_score("vis", said)
    assert (finding.reason, finding.score) == (reason, score)


def test_a_tool_that_prints_no_score_gives_no_verdict():
    with pytest.raises(JudgeError, match="printed no line"):
        read_atcoder_score("vis", b"Usage: vis <input> <output>")


@pytest.mark.parametrize(("tester", "used"), [(TESTER, True), ('Command::new("cargo")', False)])
def test_only_a_tester_that_starts_its_argument_is_interactive(tmp_path, tester, used):
    write(tmp_path, TOOLS | {"tools/src/bin/tester.rs": tester})
    one, other = (load_path(p, ProblemOptions(), LANGUAGES) for p in (tmp_path, tmp_path / "tools"))
    assert (one.name, one.definition.digest) == (tmp_path.name, other.definition.digest)
    assert bool(one.definition.base.tester) == used


def test_a_project_takes_its_path_dependencies_and_leaves_its_builds_and_data(tmp_path):
    files = {"a/Cargo.toml": MANIFEST % "a" + '[dependencies]\nown = { path = "../own" }'}
    files |= {"a/src/main.rs": MAIN, "own/Cargo.toml": MANIFEST % "own", "own/src/lib.rs": ""}
    write(tmp_path, files | {"a/target/x.rs": "", "a/in/0000.txt": "", "a/.cargo/config.toml": ""})
    source = read_source(tmp_path / "a", LANGUAGES)
    assert (source.language.name, set(source.files)) == ("cargo", set(files))


def test_one_of_several_binaries_is_named_by_its_file(tmp_path):
    files = {"Cargo.toml": MANIFEST % "a" + '[dependencies]\nsome-crate = "1"'}
    write(tmp_path, files | {"src/bin/a.rs": "use some_crate::x;", "src/bin/b.rs": MAIN})
    with pytest.raises(UserError, match=r"name one of src/bin/a\.rs, src/bin/b\.rs"):
        read_source(tmp_path, LANGUAGES)
    sources = (read_source(tmp_path / f"src/bin/{name}.rs", LANGUAGES) for name in "ab")
    assert [source.language.name for source in sources] == ["cargo", "rust"]


@pytest.fixture
def registry(hc, tmp_path, monkeypatch):
    crate = {
        "Cargo.toml": MANIFEST % "twice",
        "src/lib.rs": "pub fn of(n: u64) -> u64 { 2 * n }",
        ".cargo-checksum.json": '{"files": {}, "package": null}',
    }
    settings = f"""
        [source]
        crates-io.replace-with = "own"
        own.directory = "{tmp_path}/crates"
    """
    write(tmp_path, {f"crates/twice/{name}": text for name, text in crate.items()})
    write(tmp_path, {"home/config.toml": settings})
    monkeypatch.setenv("CARGO_HOME", str(tmp_path / "home"))


@needs("cargo")
@pytest.mark.slow
@pytest.mark.usefixtures("registry")
def test_seeds_count_from_zero_and_a_cargo_solver_gets_its_dependency(hc):
    main = """fn main() {
        let n: u64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        println!("{}", twice::of(n) + %d);
    }"""
    for name, more in ("a", 0), ("b", 1):  # They share their manifest, and so their built crates.
        write(Path(), {f"{name}/Cargo.toml": MANIFEST % "a" + '[dependencies]\ntwice = "1"'})
        write(Path(), {f"{name}/src/main.rs": main % more})
    write(Path(), TOOLS | {"bad.py": "print('x')"})
    hc("grade tools a b bad.py --score max --cases 2 --keep-outputs", code=1)
    assert [(r["case"], r["verdict"], r["score"] and float(r["score"])) for r in rows()] == [
        *[("0000", "AC", 20), ("0001", "AC", 22), ("0000", "AC", 21), ("0001", "AC", 23)],
        *[("0000", "WA", ""), ("0001", "WA", "")],
    ]
    assert "<svg>23</svg>" in (OUT / "latest/outputs/b/0001.html").read_text()


@needs("cargo")
def test_a_tester_leads_the_solver_and_only_its_first_score_counts(hc):
    solvers = {
        "good.py": "print(int(input()) + 1, flush=True); assert input() == 'bye'",
        "bad.py": "print('x\\ny', flush=True); input(); input()",
        "crash.py": "1 / 0",
        "mute.py": "input(); input()",
    }
    write(Path(), TOOLS | {"tools/src/bin/tester.rs": TESTER} | solvers)
    hc("grade . --score max --cases 1 --seed 5", *solvers, code=1)
    assert [row["verdict"] for row in rows()] == ["AC", "WA", "RE", "TLE"]
    assert float(rows()[0]["score"]) == 16
    (rejected,) = (each for each in failures() if each["verdict"] == "WA")
    assert (
        """never read]\n[end: the judge rejected after reading the solver's turn 1, "x":"""
        in (rejected["dialogue"])
    )


EARLY_TOOLS = {
    "tools/Cargo.toml": MANIFEST % "tools",
    "tools/src/bin/gen.rs": """
        fn main() {
            let seed = std::io::stdin().lines().next().unwrap().unwrap();
            std::fs::write("in/0000.txt", format!("1{}\\n", seed)).unwrap();
        }""",
    "tools/src/bin/score.rs": """
        fn main() {
            let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
            println!("{}", output.trim().parse::<u64>().unwrap_or(0));
        }""",
}
EARLY_TESTER = """
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    fn main() {
        let words: Vec<String> = std::env::args().collect();
        let input = std::fs::read_to_string(&words[1]).unwrap();
        let mut child = Command::new(&words[2]).args(&words[3..])
            .stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut said = String::new();
        let _ = write!(child.stdin.as_ref().unwrap(), "{}", input);
        let _ = BufReader::new(child.stdout.take().unwrap()).read_line(&mut said);
        if said == input { eprintln!("Score = 10") } else { eprintln!("not the number") }
    }"""


@needs("cargo")
@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"tools/src/bin/tester.rs": EARLY_TESTER}])
def test_the_first_contests_tools_are_called_in_their_own_way(hc, more):
    solvers = {"good.py": "print(input())", "bad.py": "input(); print('x')"}
    write(Path(), EARLY_TOOLS | more | solvers)
    hc("grade tools --score max --cases 1 -j 1", *solvers, code=1)
    assert [row["verdict"] for row in rows()] == ["AC", "WA"]
    assert float(rows()[0]["score"]) == 10
