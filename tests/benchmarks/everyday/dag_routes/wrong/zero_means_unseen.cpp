// The memo takes 0 for "not computed", so dead ends are explored again and again.
#include <cstdio>
#include <vector>
using namespace std;

vector<int> adj[100005];
int memo[100005];

int ways(int u) {
    if (memo[u]) return memo[u];
    int res = 0;
    for (int v : adj[u]) res = (res + ways(v)) % 998244353;
    return memo[u] = res;
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        adj[u].push_back(v);
    }
    memo[n] = 1;
    printf("%d\n", ways(1));
}
