// hardcase: expect WA
// Finishes the rows from the top, and saves a swap in each by lifting a cycle of columns first.
//
// Mistake: it keeps the length of the cycle in a byte. A random table's cycles have a few dozen.
// Exposed by: a table from n = 257 whose columns are shifted cyclically.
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
    int cycle[1000], start = 0;
    for (int step = 0; step < n; step++) start = where[first + start] % n;
    int column = start;
    unsigned char length = 0;
    do cycle[length++] = column;
    while ((column = where[first + column] % n) != start);
    for (int i = 0; i < length; i++) send(first + cycle[i], first + cycle[(i + 1) % length]);
}

int main() {
    n = read();
    for (int cell = 0; cell < n * n; cell++) where[cells[cell] = read() - 1] = cell;
    for (int first = 0; first < n * n; first += n) {
        if (first + n < n * n) lift_cycle(first);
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
