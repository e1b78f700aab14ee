// k itself is reduced modulo each cycle's length, which spoils it for the later cycles.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    long long k;
    scanf("%d %lld", &n, &k);
    vector<int> p(n + 1), seat(n + 1);
    for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
    for (int s = 1; s <= n; s++) {
        if (p[s] == s) seat[s] = s;
        if (seat[s]) continue;
        vector<int> cycle = {s};
        while (p[cycle.back()] != s) cycle.push_back(p[cycle.back()]);
        int len = cycle.size();
        k %= len;
        for (int i = 0; i < len; i++) seat[cycle[i]] = cycle[(i + k) % len];
    }
    for (int i = 1; i <= n; i++) printf("%d%c", seat[i], i < n ? ' ' : '\n');
}
