// hardcase: expect MLE, TLE
// Makes one step toward the lines of the tanks' ranks, and recurses on the board that results.
//
// Mistake: the board is passed by value, so a copy of it stays alive for every move.
// Exposed by: a few hundred tanks along one edge or in one corner.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Tank { int number, row, column; };

int n, count;
char text[250000 * 6], *end = text;

// Turns 0 to n - 1 go through the ranks forward, and turns n to 2n - 1 backward.
void spread(std::vector<Tank> tanks, int Tank::*line, const char *directions, int turn) {
    for (; turn < 2 * n; turn++) {
        int forward = turn >= n, rank = forward ? 2 * n - 1 - turn : turn, step = forward ? 1 : -1;
        if ((rank + 1 - tanks[rank].*line) * step > 0) {
            tanks[rank].*line += step;
            end += sprintf(end, "%d %c\n", tanks[rank].number, directions[forward]);
            count++;
            return spread(tanks, line, directions, turn);
        }
    }
}

int main() {
    scanf("%d", &n);
    std::vector<Tank> tanks(n);
    for (int i = 0; i < n; i++) {
        tanks[i].number = i + 1;
        scanf("%d %d", &tanks[i].row, &tanks[i].column);
    }
    for (int Tank::*line : {&Tank::row, &Tank::column}) {
        std::sort(tanks.begin(), tanks.end(), [&](Tank a, Tank b) { return a.*line < b.*line; });
        spread(tanks, line, line == &Tank::row ? "UD" : "LR", 0);
    }
    printf("%d\n%s", count, text);
}
