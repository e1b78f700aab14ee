// hardcase: expect RE, WA
// Finishes the rows from the top, with a short cut for when every value is already in its row.
//
// Mistake: the short cut is an insertion sort, which can take n(n-1)/2 swaps for a row.
// Exposed by: a table from n = 5 whose rows hold the right values in descending order.
#include <cstdio>

int n, count, cells[1000000], where[1000000];
auto *moves = new int[2000000][2];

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
    for (int cell = 0; cell < n * n; cell++) where[cells[cell] = read() - 1] = cell;
    bool in_rows = true;
    for (int cell = 0; cell < n * n; cell++) in_rows &= cells[cell] / n == cell / n;
    for (int cell = 1; in_rows && cell < n * n; cell++)
        for (int at = cell; at > 0 && cells[at - 1] > cells[at]; at--) send(cells[at], at - 1);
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
