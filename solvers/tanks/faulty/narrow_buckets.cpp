// hardcase: expect WA
// Ranks the tanks by a bucket sort, and drives each to the line of its rank.
//
// Mistake: a bucket has room for 32 tanks, and more of them spill into the next line's.
// Exposed by: a line of more than 32 tanks, with another tank in the line after it.
#include <cstdio>
#include <cstdlib>

int bucket[2][520][32], filled[2][520], tank[2][501], start[2][501];

int main() {
    int n, total = 0;
    scanf("%d", &n);
    for (int number = 1; number <= n; number++)
        for (int axis = 0, line; axis < 2; axis++) {
            scanf("%d", &line);
            bucket[axis][line][filled[axis][line]++] = number;
        }
    for (int axis = 0; axis < 2; axis++)
        for (int line = 1, goal = 0; line <= n; line++)
            for (int i = 0; i < filled[axis][line]; i++) {
                tank[axis][++goal] = bucket[axis][line][i];
                start[axis][goal] = line;
                total += abs(goal - line);
            }
    printf("%d\n", total);
    for (int axis = 0; axis < 2; axis++) {
        for (int goal = 1; goal <= n; goal++)
            for (int line = start[axis][goal]; line > goal; line--)
                printf("%d %c\n", tank[axis][goal], "UL"[axis]);
        for (int goal = n; goal >= 1; goal--)
            for (int line = start[axis][goal]; line < goal; line++)
                printf("%d %c\n", tank[axis][goal], "DR"[axis]);
    }
}
