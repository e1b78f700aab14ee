// Linear probing, which gives up after LIMIT steps.
#include <assert.h>
#include <stdio.h>

static unsigned mix(unsigned x) {
    x = (x ^ x >> 16) * 0x45d9f3bu;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return x ^ x >> 16;
}

enum { SLOTS = 256, LIMIT = 20 };
static unsigned slots[SLOTS];

static int insert(unsigned x) {
    for (unsigned i = 0, at = mix(x); i < LIMIT; i++, at++) {
        if (slots[at % SLOTS] == x) return 0;
        if (!slots[at % SLOTS]) return slots[at % SLOTS] = x, 1;
    }
    assert(!"the table is full");
}

int main(void) {
    int n, count = 0;
    unsigned x;
    for (scanf("%d", &n); n-- && scanf("%u", &x) == 1;) count += insert(x);
    printf("%d\n", count);
}
