/* What the programs share. All of them are both C and C++. */
#include <stdio.h>
#include <stdlib.h>

static int n, tanks[2][501];

static void read_tanks(FILE *input) {
    if (fscanf(input, "%d", &n) != 1) exit(3);
    for (int i = 0; i < n; i++)
        if (fscanf(input, "%d %d", &tanks[0][i], &tanks[1][i]) != 2) exit(3);
}

/* The line to which a tank has to go, counted from 1. */
static int goal(const int *lines, int tank) {
    int rank = 1;
    for (int i = 0; i < n; i++) rank += lines[i] < lines[tank] || (lines[i] == lines[tank] && i < tank);
    return rank;
}

static int fewest_moves(void) {
    int moves = 0;
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < n; i++) moves += abs(goal(tanks[axis], i) - tanks[axis][i]);
    return moves;
}
