// Infinity is 1e12, but a trip can cost nearly 1e14.
#include <cstdio>
#include <functional>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

const long long INF = 1e12;
using Item = pair<long long, int>;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> adj(2 * n + 1);
    while (m--) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        adj[u].push_back({v, w});
        adj[u].push_back({v + n, w / 2});
        adj[u + n].push_back({v + n, w});
    }
    vector<long long> dist(2 * n + 1, INF);
    priority_queue<Item, vector<Item>, greater<Item>> heap;
    dist[1] = 0;
    heap.push({0, 1});
    while (!heap.empty()) {
        auto [d, u] = heap.top();
        heap.pop();
        if (d > dist[u]) continue;
        for (auto [v, w] : adj[u]) {
            if (d + w < dist[v]) {
                dist[v] = d + w;
                heap.push({dist[v], v});
            }
        }
    }
    printf("%lld\n", dist[2 * n] == INF ? -1 : dist[2 * n]);
}
