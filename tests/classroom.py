"""A class of 80 as a course site would zip it, with the verdict and points that each deserves.

The problem is to add up n numbers. Grade it with

    hardcase grade PROBLEM ARCHIVE --tests TESTS --name-pattern NAME_PATTERN --time-limit 1s
"""

import io
import unicodedata
import zipfile
from dataclasses import dataclass
from itertools import cycle, product
from pathlib import Path

NAME_PATTERN = "{name}_*_assignsubmission_*"
NEEDS = ("gcc", "g++", "javac", "node")
NOT_RUN = "not run"

TESTS = {
    "small/plain": [1, 2, 3],
    "small/negative": [5, -7],
    "large/many": list(range(1000)),
    "large/wide": [2_000_000_000] * 3,
}
POINTS = 'small = 30\nlarge = "70:each"\n'

READ = "input()\nnumbers = list(map(int, input().split()))\n"
RIGHT = READ + "print(sum(numbers))\n"
C_SUM = """#include <stdio.h>
int main(void) {
    int n;
    long long x;
    %s total = 0;
    if (scanf("%%d", &n) != 1) return 1;
    while (n-- && scanf("%%lld", &x) == 1) total += x;
    printf("%%lld\\n", (long long)total);
}
"""
JAVA_SUM = """public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        long total = 0;
        for (int n = in.nextInt(); n > 0; n--) total = %s;
        System.out.println(total);
    }
}
"""
JS_SUM = """const [, ...numbers] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);
console.log(numbers.reduce((total, x) => total + Number(x), 0));
"""


@dataclass(frozen=True)
class Row:
    """One row of the gradebook. `verdict` is the worst of the four tests, or `NOT_RUN`."""

    student: str
    verdict: str
    points: float


@dataclass(frozen=True)
class Classroom:
    problem: Path
    tests: Path
    archive: Path
    rows: tuple[Row, ...]


def zipped(files):
    """The bytes of a zip of {name: text or bytes}."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _work():
    """Files, verdict and points. A name that begins with "/" lies in the student's folder."""
    with_helper = {
        "/main.py": "from helper import total\n" + READ + "print(total(numbers))\n",
        "/helper.py": "def total(numbers):\n    return sum(numbers)\n",
    }
    java_with_helper = {
        "/src/Main.java": JAVA_SUM % "Adder.add(total, in.nextLong())",
        "/src/Adder.java": "class Adder { static long add(long a, long b) { return a + b; } }\n",
    }
    with_header = {
        "/sum.cpp": '#include "wide.h"\n' + C_SUM % "wide",
        "/wide.h": "typedef long long wide;\n",
    }
    unusual = [
        ({"sum.c": C_SUM % "long long"}, "AC", 100),
        ({"sum.c": C_SUM % "unsigned"}, "WA", 35),
        ({"/sum.cpp": C_SUM % "short"}, "WA", 30),
        (with_header, "AC", 100),
        ({"sum.cpp": "int main() { return total; }\n"}, "CE", 0),
        ({"sum.cpp": '#include "wide.h"\n' + C_SUM % "wide"}, "CE", 0),
        ({"/Main.java": JAVA_SUM % "total + in.nextLong()"}, "AC", 100),
        ({"/Main.java": JAVA_SUM % "total + Math.abs(in.nextLong())"}, "WA", 70),
        (java_with_helper, "AC", 100),
        ({"sum.js": JS_SUM}, "AC", 100),
        ({"/sum.js": JS_SUM.replace("Number(x)", "x")}, "WA", 0),
        (
            {"sum.py": READ + "while numbers[0] > 10**9:\n    pass\nprint(sum(numbers))\n"},
            "TLE",
            65,
        ),
        ({"sum.py": "import helper\n" + RIGHT}, "RE", 0),
        ({"sum.py": ""}, "CE", 0),
        ({"/essay.pdf": "%PDF-1.4"}, "CE", 0),
        ({"/sum.zip": b"PK\x03\x04 cut short"}, "CE", 0),
        ({"/sum.zig": "pub fn main() void {}\n"}, NOT_RUN, 0),
        ({"/sum.zip": zipped({"sum/main.py": RIGHT, "__MACOSX/sum/._main.py": "?"})}, "AC", 100),
    ]
    usual = [
        ({"sum.py": RIGHT}, "AC", 100),
        ({"/sum.py": RIGHT, "/README.md": "# Sum", "/.DS_Store": "?"}, "AC", 100),
        (with_helper, "AC", 100),
        ({"sum.py": "\ufeff" + RIGHT.replace("\n", "\r\n")}, "AC", 100),
        ({"sum.py": READ + "print(sum(map(abs, numbers)))\n"}, "WA", 70),
        ({"/main.py": READ + "print(sum(numbers[:100]))\n"}, "WA", 65),
        (
            {
                "sum.py": READ
                + "print(numbers[0] + numbers[1] + sum(numbers[2:]) + 0 * numbers[2])\n"
            },
            "RE",
            70,
        ),
    ]
    yield from unusual
    yield from cycle(usual)


def write_class(folder):
    """Writes `sum/`, `sum/tests/` and `class.zip` into an existing folder."""
    tests = folder / "sum" / "tests"
    for name, numbers in TESTS.items():
        (tests / name).parent.mkdir(parents=True, exist_ok=True)
        (tests / f"{name}.in").write_text(f"{len(numbers)}\n{' '.join(map(str, numbers))}\n")
        (tests / f"{name}.ans").write_text(f"{sum(numbers)}\n")
    (tests / "points.toml").write_text(POINTS)

    given = ["Ana", "Zoë", "José", "Łucja", "Søren", "민준", "Mary Ann", "Çağla", "Wei", "Noor"]
    family = ["Smith", "Müller", "O'Neil", "Nguyễn", "García", "Dvořák", "van der Berg", "Li"]
    students = map(" ".join, product(given, family))
    files = {"Homework 1/README.txt": "Exported today.", "__MACOSX/._Homework 1": "?"}
    rows = []
    for number, (student, (work, verdict, points)) in enumerate(
        zip(students, _work(), strict=False)
    ):
        # macOS saves an accent apart from its letter.
        saved = unicodedata.normalize("NFD" if number % 2 else "NFC", student)
        for name, content in work.items():
            files[f"Homework 1/{saved}_{4000 + number}_assignsubmission_file_{name}"] = content
        rows.append(Row(student, verdict, points))
    archive = folder / "class.zip"
    archive.write_bytes(zipped(files))
    return Classroom(tests.parent, tests, archive, tuple(rows))
