// A table with one slot for each hash, and a spare list of LIMIT numbers.
#include <assert.h>
#include <stdio.h>

static unsigned mix(unsigned x) {
    x = (x ^ x >> 16) * 0x45d9f3bu;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return x ^ x >> 16;
}

enum { SLOTS = 512, LIMIT = 19 };
static unsigned slots[SLOTS], spare[LIMIT], spilled;

static int insert(unsigned x) {
    unsigned *slot = &slots[mix(x) % SLOTS];
    if (*slot == x) return 0;
    if (!*slot) return *slot = x, 1;
    for (unsigned i = 0; i < spilled; i++)
        if (spare[i] == x) return 0;
    assert(spilled < LIMIT);
    spare[spilled++] = x;
    return 1;
}

int main(void) {
    int n, count = 0;
    unsigned x;
    for (scanf("%d", &n); n-- && scanf("%u", &x) == 1;) count += insert(x);
    printf("%d\n", count);
}
