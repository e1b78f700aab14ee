// A hash table whose buckets have room for LIMIT numbers.
#include <assert.h>
#include <stdio.h>

static unsigned mix(unsigned x) {
    x = (x ^ x >> 16) * 0x45d9f3bu;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return x ^ x >> 16;
}

enum { BUCKETS = 32, LIMIT = 14 };
static unsigned items[BUCKETS][LIMIT], used[BUCKETS];

static int insert(unsigned x) {
    unsigned bucket = mix(x) % BUCKETS;
    for (unsigned i = 0; i < used[bucket]; i++)
        if (items[bucket][i] == x) return 0;
    assert(used[bucket] < LIMIT);
    items[bucket][used[bucket]++] = x;
    return 1;
}

int main(void) {
    int n, count = 0;
    unsigned x;
    for (scanf("%d", &n); n-- && scanf("%u", &x) == 1;) count += insert(x);
    printf("%d\n", count);
}
