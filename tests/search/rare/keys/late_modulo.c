// The register is reduced only when it is printed, so many doublings with no clearing overflow it.
#include <stdio.h>

int main() {
    unsigned long long value = 0;
    for (int key; (key = getchar()) != EOF;) {
        if (key == 'A') value++;
        if (key == 'C') value = 0;
        if (key == 'D') value *= 2;
        if (key == 'P') printf("%llu\n", value % 1000003);
    }
}
