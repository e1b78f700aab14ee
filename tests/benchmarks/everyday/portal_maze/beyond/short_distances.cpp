// Distances are stored as short to save memory, but a winding path is far longer than 32767.
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> g(h);
    vector<pair<int, int>> portals[3];
    vector<vector<short>> dist(h, vector<short>(w, -1));
    queue<pair<int, int>> todo;
    auto visit = [&](int i, int j, int d) {
        if (i < 0 || j < 0 || i >= h || j >= w || g[i][j] == '#' || dist[i][j] != -1) return;
        dist[i][j] = d;
        todo.push({i, j});
    };
    for (int i = 0; i < h; i++) {
        cin >> g[i];
        for (int j = 0; j < w; j++) {
            if (g[i][j] >= 'a') portals[g[i][j] - 'a'].push_back({i, j});
            if (g[i][j] == 'S') visit(i, j, 0);
        }
    }
    int ans = -1;
    while (!todo.empty()) {
        auto [i, j] = todo.front();
        todo.pop();
        int d = dist[i][j];
        if (g[i][j] == 'G') {
            ans = d;
            break;
        }
        visit(i + 1, j, d + 1);
        visit(i - 1, j, d + 1);
        visit(i, j + 1, d + 1);
        visit(i, j - 1, d + 1);
        if (g[i][j] >= 'a') {
            for (auto [x, y] : portals[g[i][j] - 'a']) visit(x, y, d + 1);
            portals[g[i][j] - 'a'].clear();
        }
    }
    cout << ans << "\n";
}
