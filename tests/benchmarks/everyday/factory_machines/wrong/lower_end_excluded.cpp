// The search assumes that 1 second is never enough.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    long long k;
    scanf("%d %lld", &n, &k);
    vector<int> a(n);
    for (int& x : a) scanf("%d", &x);
    long long lo = 1, hi = 1e18;
    while (hi - lo > 1) {
        long long mid = (lo + hi) / 2, made = 0;
        for (int x : a) {
            made += mid / x;
            if (made >= k) break;
        }
        if (made >= k) hi = mid;
        else lo = mid;
    }
    printf("%lld\n", hi);
}
