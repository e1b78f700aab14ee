// hardcase: expect WA
// Takes each value home in two swaps. If that was over the bound, tries again in another order.
//
// Mistake: it trusts that one of 20 random orders of the columns is good enough.
// Exposed by: a table on which nearly every order is over the bound.
#include <cstdio>
#include <cstdlib>

int n, count, given[1000000], cells[1000000], where[1000000], moves[2000000][2];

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
    for (int cell = 0; cell < n * n; cell++) given[cell] = read() - 1;
    for (int attempt = 0; attempt < 20; attempt++) {
        count = 0;
        for (int cell = 0; cell < n * n; cell++) where[cells[cell] = given[cell]] = cell;
        for (int first = 0; first < n * n; first += n) {
            int order[1000] = {};
            for (int i = 0; i < n; i++) {
                int j = rand() % (i + 1);
                order[i] = order[j], order[j] = i;
            }
            for (int i = 0; i < n; i++) {
                int value = first + order[i];
                send(value, where[value] / n * n + order[i]);
                send(value, value);
            }
        }
        if (count <= 2 * n * (n - 1)) break;
    }
    write(count, '\n');
    for (int i = 0; i < count; i++)
        for (int j = 0; j < 2; j++)
            write(moves[i][j] / n + 1, ' '), write(moves[i][j] % n + 1, " \n"[j]);
}
