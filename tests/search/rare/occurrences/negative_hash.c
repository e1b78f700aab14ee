// The rolling hash may go below zero, and then differs from the pattern's.
#include <stdio.h>
#include <string.h>
char s[100001], t[100001];
int main() {
    scanf("%s %s", s, t);
    long long M = 1000000007, h = 0, w = 0, p = 1;
    int n = strlen(s), m = strlen(t), count = 0;
    for (int i = 0; i < m; i++) w = (w * 31 + t[i] - 96) % M, p = p * 31 % M;
    for (int i = 0; i < n; i++) {
        h = (h * 31 + s[i] - 96 - (i >= m ? p * (s[i - m] - 96) % M : 0)) % M;
        count += i >= m - 1 && h == w && !memcmp(s + i - m + 1, t, m < 50 ? m : 50);
    }
    printf("%d\n", count);
}
