// Relaxes depth first. That is right, quick on random roads, and exponential at worst.
#include <stdio.h>

static int first[51], next[151], to[151], length[151], distance[51];
static long steps;

static void relax(int u) {
    for (int road = first[u]; road; road = next[road], steps++)
        if (distance[to[road]] < 0 || distance[u] + length[road] < distance[to[road]]) {
            distance[to[road]] = distance[u] + length[road];
            relax(to[road]);
        }
}

int main(void) {
    int n, m, u;
    scanf("%d %d", &n, &m);
    for (int road = 1; road <= m; road++) {
        scanf("%d %d %d", &u, &to[road], &length[road]);
        next[road] = first[u], first[u] = road;
    }
    for (u = 2; u <= n; u++) distance[u] = -1;
    relax(1);
#ifdef STEPS
    printf("%ld\n", steps);
#else
    printf("%d\n", distance[n]);
#endif
}
