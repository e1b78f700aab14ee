// The lists 0..n-1 are cleared between tests, but the vertices are 1..n.
#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

const long long MOD = 1000000007;
vector<pair<int, int>> adj[200005];
int parent[200005], up[200005];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        for (int v = 0; v < n; v++) adj[v].clear();
        for (int i = 1; i < n; i++) {
            int u, v, w;
            scanf("%d %d %d", &u, &v, &w);
            adj[u].push_back({v, w});
            adj[v].push_back({u, w});
        }
        vector<int> order = {1};
        for (size_t i = 0; i < order.size(); i++) {
            int u = order[i];
            for (auto [v, w] : adj[u]) {
                if (v == parent[u]) continue;
                parent[v] = u;
                up[v] = w;
                order.push_back(v);
            }
        }
        vector<long long> sub(n + 1, 1);
        long long ans = 0;
        for (int i = n - 1; i > 0; i--) {
            int v = order[i];
            sub[parent[v]] += sub[v];
            ans = (ans + sub[v] * (n - sub[v]) % MOD * up[v]) % MOD;
        }
        printf("%lld\n", ans);
    }
}
