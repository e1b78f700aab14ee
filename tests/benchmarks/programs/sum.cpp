// Reads numbers as fast as a solver can, and prints their sum. With -DALL it first prints them all.
// With -DWRONG the sum is one too large.
#include <cstdio>

static char block[1 << 16];

int main() {
    unsigned long long sum = 0, number = 0;
    while (size_t size = fread(block, 1, sizeof block, stdin)) {
        for (size_t at = 0; at < size; at++) {
            if (block[at] >= '0') {
                number = number * 10 + (block[at] - '0');
            } else {
                sum += number, number = 0;
            }
        }
#ifdef ALL
        fwrite(block, 1, size, stdout);
#endif
    }
#ifdef WRONG
    sum++;
#endif
    printf("%llu\n", sum);
}
