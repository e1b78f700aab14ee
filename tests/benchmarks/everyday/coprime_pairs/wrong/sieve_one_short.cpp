// The tables have 10^6 entries, so the value 10^6 itself is outside them.
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

const int M = 1000000;
int factor[M], cnt[M];

// The squarefree divisors of x, each with the sign of its Moebius function.
vector<int> divisors(int x) {
    vector<int> res = {1};
    while (x > 1) {
        int p = factor[x];
        while (x % p == 0) x /= p;
        for (int i = (int)res.size() - 1; i >= 0; i--) res.push_back(-res[i] * p);
    }
    return res;
}

int main() {
    for (int p = 2; p < M; p++)
        if (!factor[p])
            for (int x = p; x < M; x += p) factor[x] = p;
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        vector<int> a(n);
        long long ans = 0;
        for (int& x : a) {
            scanf("%d", &x);
            for (int d : divisors(x)) ans += (d > 0 ? 1 : -1) * cnt[abs(d)]++;
        }
        printf("%lld\n", ans);
        for (int x : a)
            for (int d : divisors(x)) cnt[abs(d)] = 0;
    }
}
