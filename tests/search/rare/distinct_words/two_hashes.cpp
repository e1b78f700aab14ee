// Words that agree in two hashes are taken to be equal.
#include <cstdio>
#include <set>

const long long MOD1 = 1e9 + 7, MOD2 = 998'244'353, BASE1 = 911382323, BASE2 = 9973;

int main() {
    int n;
    char word[32];
    std::set<std::pair<long long, long long>> seen;
    for (std::scanf("%d", &n); n-- && std::scanf("%s", word);) {
        long long first = 0, second = 0;
        for (char *at = word; *at; at++) {
            first = (first * BASE1 + *at) % MOD1;
            second = (second * BASE2 + *at) % MOD2;
        }
        seen.insert({first, second});
    }
    std::printf("%zu\n", seen.size());
}
