"""Color Tubes: gather each colour in a tube of its own, within 20n moves."""

from collections.abc import Sequence

import numpy as np

from generators.color_tubes import SPACE
from generators.space import Table
from pipeline.problems.builtin.hints import BACKWARDS, idle, reordered
from pipeline.problems.builtin.rules import Fault, InvalidTable, Numbers, Rules, counted
from pipeline.problems.viewers.windows import Place

MOVES_PER_COLOUR = 20
NO_SUCH_TUBE, SAME_TUBE, EMPTY_SOURCE, FULL_TARGET = 1, 2, 3, 4


def replay(places: Numbers, n: int, moves: Numbers, count: int) -> tuple[int, int]:
    for i in range(count):
        source, target = moves[2 * i], moves[2 * i + 1]
        if not (1 <= source <= n + 1 and 1 <= target <= n + 1):
            return i, NO_SUCH_TUBE
        if source == target:
            return i, SAME_TUBE
        top, room = 3 * source - 1, 3 * target - 3
        if places[top - 2] == 0:
            return i, EMPTY_SOURCE
        if places[room + 2] != 0:
            return i, FULL_TARGET
        while places[top] == 0:
            top -= 1
        while places[room] != 0:
            room += 1
        places[room], places[top] = places[top], 0
    return count, 0


def _unfinished_tubes(state: Table) -> list[int]:
    return [i for i, (low, mid, top) in enumerate(state.tolist()) if not low == mid == top]


def _contents(tube: Table) -> str:
    return " ".join(str(ball) for ball in tube if ball)


class ColorTubes(Rules):
    space = SPACE
    picture = "tubes"
    move_syntax = "u v"
    replay = staticmethod(replay)
    mistakes = (
        reordered("each move names the tube that receives the ball first", 1, 0),
        BACKWARDS,
        idle("some moves go from a tube to itself"),
    )

    def shape(self, n: int) -> tuple[int, int]:
        return n + 1, 3

    def size(self, table: Table) -> int:
        return len(table) - 1

    def why_invalid(self, table: Table) -> InvalidTable | None:
        n = self.size(table)
        seen = [0] * (n + 1)
        for row, tube in enumerate(table.tolist()):
            for ball in tube:
                if not 0 <= ball <= n:
                    return InvalidTable(
                        row, f"colour {ball} is not between 1 and {n}, nor 0 for empty"
                    )
                seen[ball] += 1
                if seen[ball] > 3:
                    what = f"ball of colour {ball}" if ball else "empty place"
                    return InvalidTable(row, f"a fourth {what}; there must be exactly three")
            if (tube[1] and not tube[0]) or (tube[2] and not tube[1]):
                return InvalidTable(
                    row, "an empty place lies under a ball; list a tube from the bottom up"
                )
        return None

    def bounds(self, table: Table) -> tuple[int, int]:
        n = self.size(table)
        staying = [0] * (n + 1)
        for low, mid, top in table.tolist():
            run = 1 if low != mid else 2 if mid != top else 3
            if run > staying[low]:
                staying[low] = run
        return 3 * n - sum(staying[1:]), MOVES_PER_COLOUR * n

    def illegal_move(
        self, state: Table, fault: int, move: Sequence[int], words: Sequence[str]
    ) -> Fault:
        source, target = move
        if fault == NO_SUCH_TUBE:
            word = words[1] if 1 <= source <= len(state) else words[0]
            return Fault("out_of_range", f"there is no tube {word}, only 1 to {len(state)}")
        if fault == SAME_TUBE:
            return Fault("same_tube", f"a ball moves from tube {source} to the same tube")
        if fault == EMPTY_SOURCE:
            return Fault("empty_tube", f"tube {source} is empty, and has no ball for tube {target}")
        full = f"tube {target}, which is full ({_contents(state[target - 1])})"
        return Fault("full_tube", f"a ball moves from tube {source} to {full}")

    def unfinished(self, state: Table) -> str:
        if not (tubes := _unfinished_tubes(state)):
            return ""
        first = f"tube {tubes[0] + 1} holds {_contents(state[tubes[0]])} from the bottom up"
        return f"{first}; {counted(len(tubes), 'tube')} are unfinished"

    def describe(self, words: Sequence[str]) -> str:
        return f"the top ball of tube {words[0]} moves to tube {words[1]}"

    def ends(self, state: Table, move: Sequence[int]) -> tuple[Place | None, Place | None]:
        source, target = move
        giving, taking = (int(np.count_nonzero(state[tube - 1 : tube])) for tube in move)
        return (source, max(giving, 1)), (target, min(taking + 1, 3))

    def wrong_places(self, state: Table) -> Table:
        places = np.argwhere(state)
        return places[np.isin(places[:, 0], _unfinished_tubes(state))] + 1


RULES = ColorTubes()
