// A search tree on hashed keys, whose path has room for LIMIT nodes.
#include <assert.h>
#include <stdio.h>

static unsigned mix(unsigned x) {
    x = (x ^ x >> 16) * 0x45d9f3bu;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return x ^ x >> 16;
}

enum { LIMIT = 21 };
static unsigned keys[101], children[101][2], root, nodes, steps;

static int insert(unsigned x) {
    unsigned key = mix(x), *link = &root;
    for (int depth = 0; *link; depth++, steps++) {
        assert(depth < LIMIT);
        if (keys[*link] == key) return 0;
        link = &children[*link][key > keys[*link]];
    }
    keys[*link = ++nodes] = key;
    return 1;
}

int main(void) {
    int n, count = 0;
    unsigned x;
    for (scanf("%d", &n); n-- && scanf("%u", &x) == 1;) count += insert(x);
#ifdef STEPS
    count = steps;
#endif
    printf("%d\n", count);
}
