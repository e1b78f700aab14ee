"""The rules once more, as plainly as they can be written, sharing nothing with the checkers."""

import re

WIDTH = {"color_tubes": 2, "corrupted_order": 4, "tanks": 2}
STEP = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}


class Tubes:
    def __init__(self, rows):
        self.tubes = {i: [ball for ball in row if ball] for i, row in enumerate(rows, 1)}
        self.bound = 20 * (len(rows) - 1)

    def play(self, u, v):
        if u == v or not self.tubes.get(u) or v not in self.tubes or len(self.tubes[v]) == 3:
            return False
        self.tubes[v].append(self.tubes[u].pop())
        return True

    def solved(self):
        return all(tube == tube[:1] * 3 for tube in self.tubes.values())

    def at(self, row, column):
        return [*self.tubes[row], 0, 0, 0][column - 1]


class Matrix:
    def __init__(self, rows):
        self.cells = {(x, y): v for x, row in enumerate(rows, 1) for y, v in enumerate(row, 1)}
        self.bound = 2 * len(rows) * (len(rows) - 1)

    def play(self, x1, y1, x2, y2):
        a, b = (x1, y1), (x2, y2)
        if a not in self.cells or b not in self.cells or not (x1 == x2 or y1 == y2):
            return False
        self.cells[a], self.cells[b] = self.cells[b], self.cells[a]
        return True

    def solved(self):
        return list(self.cells.values()) == sorted(self.cells.values())

    def at(self, row, column):
        return self.cells[row, column]


class Board:
    def __init__(self, rows, collisions=False):
        self.tanks = {i: tuple(row) for i, row in enumerate(rows, 1)}
        self.collisions = collisions
        self.bound = self.distance()

    def distance(self):
        axes = zip(*self.tanks.values(), strict=True)
        return sum(abs(line - i) for axis in axes for i, line in enumerate(sorted(axis), 1))

    def play(self, tank, direction):
        if tank not in self.tanks:
            return False
        square = tuple(a + b for a, b in zip(self.tanks[tank], STEP[direction], strict=True))
        if min(square) < 1 or max(square) > len(self.tanks):
            return False
        if square in self.tanks.values() and not self.collisions:
            return False
        self.tanks[tank] = square
        return True

    def solved(self):
        return self.distance() == 0

    def at(self, row, column):
        return next((i for i, square in self.tanks.items() if square == (row, column)), 0)


GAMES = {"color_tubes": Tubes, "corrupted_order": Matrix, "tanks": Board}


def judge(name, rows, output, **settings):
    """The reason, and for an illegal move its number and its line."""
    game, width = GAMES[name](rows, **settings), WIDTH[name]
    tokens, lines = [], []
    for number, line in enumerate(output.split(b"\n"), 1):
        for word in line.split():
            tokens.append(int(word) if re.fullmatch(rb"[-+]?\d+", word) else word.decode("latin-1"))
            lines.append(number)
    if not tokens or not isinstance(tokens[0], int) or len(tokens) != 1 + width * tokens[0]:
        return ("format",)
    moves = [tokens[at : at + width] for at in range(1, len(tokens), width)]
    for *others, last in moves:
        if not all(isinstance(token, int) for token in others):
            return ("format",)
        if not (last in STEP if name == "tanks" else isinstance(last, int)):
            return ("format",)
    if len(moves) > game.bound:
        return ("over_bound",)
    for i, move in enumerate(moves):
        if not game.play(*move):
            return "illegal_move", i + 1, lines[1 + i * width]
    return ("",) if game.solved() else ("unsolved",)


def solve(name, rows):
    """Legal moves that reach the goal. On a hard table they may be too many."""
    return {"color_tubes": _pour, "corrupted_order": greedy, "tanks": _drive}[name](rows)


def text(moves):
    return "".join(" ".join(map(str, move)) + "\n" for move in [[len(moves)], *moves]).encode()


def _pour(rows):
    """Keeps one tube empty, and fills each of the others with the colour at its bottom."""
    game, moves = Tubes(rows), []
    tubes = game.tubes

    def pour(*pairs):
        for pair in pairs:
            assert game.play(*pair)
            moves.append(pair)

    spare = min(tubes, key=lambda i: len(tubes[i]))
    while tubes[spare]:
        pour((spare, next(i for i in tubes if i != spare and len(tubes[i]) < 3)))
    for tube in tubes:
        while tubes[tube] != tubes[tube][:1] * 3:
            colour = tubes[tube][0]
            other = next(i for i in tubes if i != tube and colour in tubes[i])
            above = tubes[other][::-1].index(colour)
            if tubes[tube][2] == colour:
                pour((other, spare), (tube, other), (tube, spare), (other, tube))
                pour((spare, tube), (spare, other))
            else:
                pour(*[(other, spare)] * above, (tube, spare), (other, tube))
                pour(*[(spare, other)] * (above + 1))
    return moves


def greedy(rows, lifts_first=False):
    """Fetches each value in turn along its row and up its column, or the other way if it may."""
    n, game, moves = len(rows), Matrix(rows), []
    where = {value: cell for cell, value in game.cells.items()}
    for value in range(1, n * n + 1):
        (x, y), home = where[value], ((value - 1) // n + 1, (value - 1) % n + 1)
        for cell in ((home[0], y) if lifts_first and y > home[1] else (x, home[1]), home):
            if (start := where[value]) != cell:
                game.play(*start, *cell)
                moves.append((*start, *cell))
                where[value], where[game.cells[start]] = cell, start
    return moves


def _drive(rows):
    moves = []
    for axis, (back, forth) in enumerate(("UD", "LR")):
        order = list(enumerate(sorted(range(len(rows)), key=lambda i: rows[i][axis]), 1))
        for line, i in order:
            moves += [(i + 1, back)] * (rows[i][axis] - line)
        for line, i in reversed(order):
            moves += [(i + 1, forth)] * (line - rows[i][axis])
    return moves
