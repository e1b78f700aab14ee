// Solves Tanks, as a contestant would write it.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    int n, count = 0;
    std::cin >> n;
    std::vector<std::pair<int, int>> lines[2];
    for (int tank = 1; tank <= n; tank++)
        for (auto& axis : lines) {
            int line;
            std::cin >> line;
            axis.push_back({line, tank});
        }
    std::string moves;
    auto drive = [&](int tank, char direction, int squares) {
        for (; squares > 0; squares--, count++) moves += std::to_string(tank) + ' ' + direction + '\n';
    };
    for (int axis = 0; axis < 2; axis++) {
        auto& ranked = lines[axis];
        std::sort(ranked.begin(), ranked.end());
        for (int i = 0; i < n; i++) drive(ranked[i].second, "UL"[axis], ranked[i].first - i - 1);
        for (int i = n; i--;) drive(ranked[i].second, "DR"[axis], i + 1 - ranked[i].first);
    }
    std::cout << count << '\n' << moves;
}
