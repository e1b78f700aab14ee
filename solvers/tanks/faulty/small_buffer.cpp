// hardcase: expect RE, WA
// Drives each tank to the line of its rank, and keeps the moves in an array.
//
// Mistake: the array has room for 100,000 moves, ample for a random board but not for the worst.
// Exposed by: more than 300 tanks in one corner.
#include <algorithm>
#include <cstdio>

struct Tank { int number, at[2]; } tanks[500];
struct Move { int tank; char direction; };

int main() {
    Move *moves = new Move[100000];
    int n, count = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        tanks[i].number = i + 1;
        scanf("%d %d", &tanks[i].at[0], &tanks[i].at[1]);
    }
    for (int axis = 0; axis < 2; axis++) {
        std::sort(tanks, tanks + n, [&](Tank a, Tank b) { return a.at[axis] < b.at[axis]; });
        for (int i = 0; i < n; i++)
            for (int line = tanks[i].at[axis]; line > i + 1; line--)
                moves[count++] = {tanks[i].number, "UL"[axis]};
        for (int i = n - 1; i >= 0; i--)
            for (int line = tanks[i].at[axis]; line < i + 1; line++)
                moves[count++] = {tanks[i].number, "DR"[axis]};
    }
    printf("%d\n", count);
    for (int i = 0; i < count; i++) printf("%d %c\n", moves[i].tank, moves[i].direction);
}
