#include <cstdio>
#include <map>
using namespace std;

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        long long k;
        scanf("%d %lld", &n, &k);
        map<long long, int> seen;
        long long sum = 0;
        long long ans = 0;
        for (int i = 0; i < n; i++) {
            int x;
            scanf("%d", &x);
            seen[sum]++;
            sum += x;
            auto it = seen.find(sum - k);
            if (it != seen.end()) ans += it->second;
        }
        printf("%lld\n", ans);
    }
}
