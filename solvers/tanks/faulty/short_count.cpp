// hardcase: expect WA
// Counts the tanks that must cross each border between lines, then sends them across.
//
// Mistake: every number in the input is small, so the total is a short too.
// Exposed by: an answer of more than 32,767 moves, which takes a crowded corner and n near 200.
#include <cstdio>
#include <cstdlib>

short n, at[2][501], ranked[2][501];

void drive(short tank, short steps, char direction) {
    while (steps-- > 0) printf("%d %c\n", tank, direction);
}

int main() {
    scanf("%hd", &n);
    for (short tank = 1; tank <= n; tank++) scanf("%hd %hd", &at[0][tank], &at[1][tank]);
    short total = 0;
    for (int axis = 0; axis < 2; axis++)
        for (short line = 1, seen = 0; line <= n; line++) {
            for (short tank = 1; tank <= n; tank++)
                if (at[axis][tank] == line) ranked[axis][++seen] = tank;
            total += abs(seen - line);
        }
    printf("%d\n", total);
    for (int axis = 0; axis < 2; axis++) {
        short *tank = ranked[axis], *line = at[axis];
        for (short i = 1; i <= n; i++) drive(tank[i], line[tank[i]] - i, "UL"[axis]);
        for (short i = n; i >= 1; i--) drive(tank[i], i - line[tank[i]], "DR"[axis]);
    }
}
