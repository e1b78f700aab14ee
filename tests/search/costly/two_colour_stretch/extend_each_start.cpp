// Extends a stretch from every start, which is slow only if two colours take turns for long.
#include <cstdio>

int a[300000];

int main() {
    int n, best = 1;
    std::scanf("%d", &n);
    for (int i = 0; i < n; i++) std::scanf("%d", &a[i]);
    for (int i = 0; i + 1 < n; i++) {
        if (a[i] == a[i + 1]) continue;
        int end = i + 2;
        while (end < n && a[end] == a[end - 2]) end++;
        if (end - i > best) best = end - i;
    }
    std::printf("%d\n", best);
}
