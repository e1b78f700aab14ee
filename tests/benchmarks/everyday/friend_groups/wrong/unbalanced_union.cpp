// Neither union by size nor path compression, so the trees can become long chains.
#include <iostream>
#include <string>
using namespace std;

int parent[200005], members[200005];

int find(int v) {
    while (parent[v] != v) v = parent[v];
    return v;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    for (int v = 1; v <= n; v++) parent[v] = v, members[v] = 1;
    long long apart = 1LL * n * (n - 1) / 2;
    while (q--) {
        string op;
        int u, v;
        cin >> op;
        if (op == "join") {
            cin >> u >> v;
            u = find(u), v = find(v);
            if (u == v) continue;
            apart -= 1LL * members[u] * members[v];
            parent[v] = u;
            members[u] += members[v];
        } else if (op == "size") {
            cin >> u;
            cout << members[find(u)] << "\n";
        } else {
            cout << apart << "\n";
        }
    }
}
