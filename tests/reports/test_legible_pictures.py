"""Inputs drawn from formats, pictured, and measured in a browser against the input's own text."""

import random
from collections import Counter
from dataclasses import asdict
from itertools import combinations

import pytest

from generators.formats.codec.reading import read_input
from generators.formats.drawing.families import families_of
from generators.formats.figures import parts_of
from pipeline.model.figure import Figure
from reports.drawings import drawings_of
from tests.generators.formats.samples import drawn, roles_of
from tests.harness import ROOT
from tests.needs import needs

WEIGHTS = ["1 <= w <= 9", "1e8 <= w < 1e9", "-1e18 <= w <= 1e18"]
EDGES = "n m\nrepeat m:\n  %s\nwhere\n2 <= n <= 40\n1 <= m <= n + 5\n1 <= u, v <= n\n%s\n"
POINTS = "n\nrepeat n:\n  x y\nwhere\n3 <= n <= 99\n%s\n"
NEAR = f"5\n0 0\n0 0\n1 0\n{10**18} {10**18}\n{10**18 - 1} {10**18}\n"
LOOPS = "2 6\n1 1 577469978\n1 1 -5\n1 2 577469\n2 1 123456789\n1 2 123456789\n2 2 7\n"

MEASURE = """figures => figures.map(figure => {
  const svg = figure.querySelector("svg"), all = what => [...svg.querySelectorAll(what)];
  const sides = b => [b.left, b.top, b.right, b.bottom];
  const box = e => sides(e.getBoundingClientRect());
  const along = path => {
    const length = path.getTotalLength(), count = Math.ceil(length / 6), m = path.getScreenCTM();
    const at = i => path.getPointAtLength(length * i / count).matrixTransform(m);
    return Array.from({length: count + 1}, (_, i) => at(i)).map(p => [p.x, p.y]);
  };
  return {
    frame: box(svg),
    texts: all("text").map(e => [e.getAttribute("class"), e.textContent, box(e)]),
    edges: all(".vertex").length ? all(".edge").map(along) : [],
  };
})"""


def holds(box, point):
    return all(box[i] <= point[i] <= box[i + 2] for i in (0, 1))


def overlap(a, b):
    return all(a[i] < b[i + 2] and b[i] < a[i + 2] for i in (0, 1))


def of_kind(picture, kind):
    return [(text, box) for own, text, box in picture["texts"] if own == kind]


def edges_as(u, v, w):
    """Reads each edge off the picture: the names at its ends, and the one weight that it meets."""

    def check(picture, lines):
        names, weights, seen = of_kind(picture, ""), of_kind(picture, "weight"), []
        for line in picture["edges"]:
            ends = [text for p in (line[0], line[-1]) for text, box in names if holds(box, p)]
            met = [text for text, box in weights if any(holds(box, p) for p in line)]
            passed = {text for text, box in names if any(holds(box, p) for p in line)}
            assert passed == set(ends)
            seen.append((*sorted(ends), *met))
        rows = [[*row, str(i)] for i, row in enumerate(lines[1:], 2)]
        assert sorted(seen) == sorted((*sorted([row[u], row[v]]), row[w]) for row in rows)
        assert (len(names), len(weights)) == (int(lines[0][0]), len(rows))

    return check


def cells_from(first):
    def check(picture, lines):
        cells = sorted(of_kind(picture, ""), key=lambda each: (each[1][1], each[1][0]))
        assert [text for text, _ in cells] == [token for line in lines[1:] for token in line]
        columns = [text for text, _ in of_kind(picture, "label")][-len(lines[1]) :]
        assert columns == [str(first + i) for i in range(len(lines[1]))]

    return check


def check_ranges(picture, lines):
    assert [text for text, _ in of_kind(picture, "")] == [
        f"[{a}, {b}] {w}" for w, a, b in lines[1:]
    ]


def check_points(picture, lines):
    xs, ys = ([int(row[axis]) for row in lines[1:]] for axis in (0, 1))
    notes = [f"x from {min(xs)} to {max(xs)}", f"y from {min(ys)} to {max(ys)}"]
    assert [text for text, _ in of_kind(picture, "label")][:2] == notes
    if names := [text for text, _ in of_kind(picture, "weight") if not text.endswith("points")]:
        counts = Counter(f"({x}, {y})" for x, y in lines[1:])
        assert sorted(names) == sorted(k + (f" ×{n}" if n > 1 else "") for k, n in counts.items())


def formats():
    """Each has one picture, and comes with the check of that."""
    for w in WEIGHTS:
        tree = f"where\n2 <= n <= 40\n{w}\n"
        yield f"n\nrepeat n - 1:\n  w u v\n{tree}1 <= u, v <= n\ntree(u, v)", edges_as(1, 2, 0)
        yield f"n\nrepeat i = 2..n:\n  p w\n{tree}1 <= p < i", edges_as(0, -1, 1)
        yield EDGES % ("u v w", w), edges_as(0, 1, 2)
        yield EDGES % ("u w v", w) + "connected(u, v)\nsimple(u, v)", edges_as(0, 2, 1)
        yield f"n\nw[i = 2..n]\n{tree}", cells_from(2)
        yield f"n m\nrepeat n:\n  w[j = 0..m - 1]\n{tree}1 <= m <= 6", cells_from(0)
        yield f"n\nrepeat n:\n  w l r\n{tree}0 <= l <= r <= 1e18", check_ranges
        yield POINTS % w.replace("w", "x, y"), check_points
    yield POINTS % "-1e9 <= x, y <= 1e9\npolygon(x, y)", check_points


def inputs(each_format):
    rng, (star, _) = random.Random(1), list(formats())[8]
    yield star, drawn(star, "star", 12), edges_as(1, 2, 0)
    yield EDGES % ("u v w", WEIGHTS[2]), LOOPS, edges_as(0, 1, 2)
    yield POINTS % "0 <= x, y <= 1e18", NEAR, check_points
    dense = "".join(f"{u} {v} {rng.randrange(10**9)}\n" for u, v in combinations(range(1, 6), 2))
    yield EDGES % ("u v w", WEIGHTS[2]), f"5 10\n{dense}", edges_as(0, 1, 2)
    for text, check in formats():
        families = [name for name, each in families_of(roles_of(text)).items() if each.sized]
        for seed in range(each_format):
            yield text, drawn(text, rng.choice(families), rng.randint(3, 9), seed), check


def pictures_of(text, given):
    roles = roles_of(text)
    parts = parts_of(roles, read_input(roles.format, given.encode()))
    return drawings_of([asdict(Figure(*part)) for part in parts])


def page_of(pictures):
    static = ROOT / "reports/pages/static"
    style = "".join((static / name).read_text() for name in ("page.css", "drawings.css"))
    figures = "".join(f"<figure>{each.svg}</figure>" for each in pictures)
    return f'<meta charset="utf-8"><style>{style}</style><div class="drawings">{figures}</div>'


@needs("chromium")
@pytest.mark.parametrize("each_format", [2, pytest.param(20, marks=pytest.mark.slow)])
def test_no_two_labels_overlap_and_every_number_is_the_inputs(visit, tmp_path, each_format):
    cases = [(pictures_of(text, given), given, check) for text, given, check in inputs(each_format)]
    kept = [(pictures[0], given, check) for pictures, given, check in cases if pictures]
    assert all(pictures for pictures, _, _ in cases[:4])
    assert len(kept) >= 0.95 * len(cases)
    (tmp_path / "all.html").write_text(page_of(picture for picture, _, _ in kept))
    page = visit(tmp_path / "all.html")
    measured = page.locator("figure").evaluate_all(MEASURE)
    for picture, (_, given, check) in zip(measured, kept, strict=True):
        boxes = [box for _, _, box in picture["texts"]]
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2)), given
        corners = [corner for box in boxes for corner in (box[:2], box[2:])]
        assert all(holds(picture["frame"], corner) for corner in corners), given
        check(picture, [line.split() for line in given.splitlines()])


def test_a_graph_whose_weights_cannot_all_be_read_is_left_out():
    edges = "".join(f"{u} {v} {10**17}\n" for u, v in combinations(range(1, 13), 2))
    assert (
        pictures_of(EDGES.replace("n + 5", "99") % ("u v w", WEIGHTS[2]), f"12 66\n{edges}") == []
    )
