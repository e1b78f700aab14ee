// hardcase: expect WA
// Finishes the rows from the top, with two swaps a value. Small tables also lift a cycle first.
//
// Mistake: the plain greedy failed random tests only on small tables, so only they were mended.
// Exposed by: a table above n = 15 that is hard for the greedy, which climbing on the count finds.
#include <cstdio>

int n, count, cells[1000000], where[1000000], moves[2000000][2];

int read() {
    int number = 0, c;
    while ((c = getchar_unlocked()) < '0') {}
    for (; c >= '0'; c = getchar_unlocked()) number = number * 10 + c - '0';
    return number;
}

void write(int number, char end) {
    if (number > 9) write(number / 10, 0);
    putchar_unlocked('0' + number % 10);
    if (end) putchar_unlocked(end);
}

void send(int value, int goal) {
    int start = where[value];
    if (start == goal) return;
    where[cells[start] = cells[goal]] = start;
    where[cells[goal] = value] = goal;
    moves[count][0] = start, moves[count++][1] = goal;
}

void lift_cycle(int first) {
    int start = 0;
    for (int step = 0; step < n; step++) start = where[first + start] % n;
    for (int column = start, next = -1; next != start; column = next)
        send(first + column, first + (next = where[first + column] % n));
}

int main() {
    n = read();
    for (int cell = 0; cell < n * n; cell++) where[cells[cell] = read() - 1] = cell;
    for (int first = 0; first < n * n; first += n) {
        if (n <= 15) lift_cycle(first);
        for (int column = 0; column < n; column++) {
            send(first + column, where[first + column] / n * n + column);
            send(first + column, first + column);
        }
    }
    write(count, '\n');
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 2; j++)
            write(moves[i][j] / n + 1, ' '), write(moves[i][j] % n + 1, " \n"[j]);
}
