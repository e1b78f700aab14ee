// Binary lifting uses 59 levels, but 1e18 has 60 bits.
#include <cstdio>
#include <vector>
using namespace std;

const int LOG = 59;

int main() {
    int n;
    long long k;
    scanf("%d %lld", &n, &k);
    vector<int> p(n + 1), seat(n + 1), twice(n + 1);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &p[i]);
        seat[i] = i;
    }
    for (int b = 0; b < LOG; b++) {
        if (k >> b & 1)
            for (int i = 1; i <= n; i++) seat[i] = p[seat[i]];
        for (int i = 1; i <= n; i++) twice[i] = p[p[i]];
        p.swap(twice);
    }
    for (int i = 1; i <= n; i++) printf("%d%c", seat[i], i < n ? ' ' : '\n');
}
