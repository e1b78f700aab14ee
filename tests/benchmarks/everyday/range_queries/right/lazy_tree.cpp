#include <algorithm>
#include <cstdio>
using namespace std;

const int N = 200005;
const long long NONE = -1e18;
struct Node {
    long long best = 0, add = 0, set = NONE;
} node[4 * N];

void apply(int v, int kind, long long x) {
    if (kind == 1) {
        node[v].best += x;
        node[v].add += x;
    } else {
        node[v].best = node[v].set = x;
        node[v].add = 0;
    }
}

long long run(int v, int lo, int hi, int kind, int l, int r, long long x) {
    if (r < lo || hi < l) return NONE;
    if (l <= lo && hi <= r) {
        if (kind != 3) apply(v, kind, x);
        return node[v].best;
    }
    for (int c : {2 * v, 2 * v + 1}) {
        if (node[v].set != NONE) apply(c, 2, node[v].set);
        apply(c, 1, node[v].add);
    }
    node[v].set = NONE;
    node[v].add = 0;
    int mid = (lo + hi) / 2;
    long long left = run(2 * v, lo, mid, kind, l, r, x);
    long long right = run(2 * v + 1, mid + 1, hi, kind, l, r, x);
    node[v].best = max(node[2 * v].best, node[2 * v + 1].best);
    return max(left, right);
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) {
        int x;
        scanf("%d", &x);
        run(1, 1, n, 2, i, i, x);
    }
    while (q--) {
        int kind, l, r, x = 0;
        scanf("%d %d %d", &kind, &l, &r);
        if (kind != 3) scanf("%d", &x);
        long long res = run(1, 1, n, kind, l, r, x);
        if (kind == 3) printf("%lld\n", res);
    }
}
