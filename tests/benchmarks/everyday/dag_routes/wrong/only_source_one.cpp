// The queue starts with vertex 1 alone, so edges from other sources are never removed.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

const int MOD = 998244353;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<int>> adj(n + 1);
    vector<int> indeg(n + 1), ways(n + 1);
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        adj[u].push_back(v);
        indeg[v]++;
    }
    queue<int> ready;
    ready.push(1);
    ways[1] = 1;
    while (!ready.empty()) {
        int u = ready.front();
        ready.pop();
        for (int v : adj[u]) {
            ways[v] = (ways[v] + ways[u]) % MOD;
            if (--indeg[v] == 0) ready.push(v);
        }
    }
    printf("%d\n", ways[n]);
}
