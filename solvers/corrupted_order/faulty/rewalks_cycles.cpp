// hardcase: expect TLE
// Finishes the rows from the top, and saves swaps in each by lifting all cycles of columns first.
//
// Mistake: it walks from every column to see whether it comes back, so a cycle of L costs L * L.
// Exposed by: a table near n = 1000 whose columns are shifted cyclically.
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

bool on_cycle(int first, int start) {
    bool seen[1000] = {};
    int column = start;
    for (; !seen[column]; column = where[first + column] % n) seen[column] = true;
    return column == start;
}

int main() {
    n = read();
    for (int cell = 0; cell < n * n; cell++) where[cells[cell] = read() - 1] = cell;
    for (int first = 0; first < n * n; first += n) {
        for (int column = 0; column < n; column++)
            if (on_cycle(first, column)) send(first + column, first + where[first + column] % n);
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
