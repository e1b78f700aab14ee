// hardcase: expect WA
// Finishes the rows from the top, and saves a swap in each by lifting a cycle of columns first.
//
// Mistake: it ranks the cells by values that it keeps in a short, where the large ones wrap round.
// Exposed by: every table from n = 182, the smallest with a value above 32,767.
#include <algorithm>
#include <cstdio>

int n, count, cells[1000000], where[1000000], moves[2000000][2];
short given[1000000];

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

int main() {
    n = read();
    for (int cell = 0; cell < n * n; cell++) given[cell] = read(), where[cell] = cell;
    std::stable_sort(where, where + n * n, [](int a, int b) { return given[a] < given[b]; });
    for (int rank = 0; rank < n * n; rank++) cells[where[rank]] = rank;
    for (int first = 0; first < n * n; first += n) {
        int start = 0;
        for (int step = 0; step < n; step++) start = where[first + start] % n;
        for (int column = start, next = -1; next != start; column = next)
            send(first + column, first + (next = where[first + column] % n));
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
