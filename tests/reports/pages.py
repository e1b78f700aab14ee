"""Failed games for the inspector to show, and readers of what a page shows."""

import random

from tests.reports.samples import judged, run, solver

TANKS = [[1, 1], [1, 2], [1, 3], [2, 2], [1, 5]]


def replay_matrix(table, moves):
    cells = {(r, c): value for r, row in enumerate(table, 1) for c, value in enumerate(row, 1)}
    for a, b, c, d in moves:
        cells[a, b], cells[c, d] = cells[c, d], cells[a, b]
    return cells


def large_matrix():
    rng = random.Random(1)
    values = rng.sample(range(1, 901), 900)
    swaps = [
        (r, rng.randint(1, 30), r, rng.randint(1, 30)) for r in rng.choices(range(1, 31), k=300)
    ]
    return [values[at : at + 30] for at in range(0, 900, 30)], [*swaps, (3, 4, 25, 26)]


def failed_run(problem, table, moves):
    def text(count, lines):
        return f"{count}\n" + "".join(" ".join(map(str, line)) + "\n" for line in lines)

    size = len(table) - (problem == "color_tubes")
    found = judged(problem, text(size, table), text(len(moves), moves))
    return run(solvers=[solver(problem=problem)], failures=[found], exit_code=1)


def drawn(page):
    """What each cell of the picture shows, by its row and column on the whole board."""
    read = "cells => cells.map(c => [+c.dataset.row, +c.dataset.column, +c.textContent])"
    return {(r, c): value for r, c, value in page.locator(".inspector .cell").evaluate_all(read)}


def column(page, selector):
    return [text.strip() for text in page.locator(selector).filter(visible=True).all_inner_texts()]
