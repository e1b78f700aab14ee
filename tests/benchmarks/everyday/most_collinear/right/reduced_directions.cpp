#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>
#include <utility>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> x(n), y(n);
    for (int i = 0; i < n; i++) cin >> x[i] >> y[i];
    int best = 1;
    for (int i = 0; i < n; i++) {
        map<pair<int, int>, int> lines;
        for (int j = i + 1; j < n; j++) {
            int dx = x[j] - x[i], dy = y[j] - y[i];
            int g = gcd(dx, dy);
            if (dx < 0 || (dx == 0 && dy < 0)) g = -g;
            best = max(best, ++lines[{dx / g, dy / g}] + 1);
        }
    }
    cout << best << "\n";
}
