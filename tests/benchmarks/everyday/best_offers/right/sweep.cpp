#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n, best = 0, count = 0;
    std::scanf("%d", &n);
    std::vector<std::pair<int, int>> offers(n);
    for (auto &[price, quality] : offers) std::scanf("%d %d", &price, &quality);
    std::sort(offers.begin(), offers.end());
    for (auto [price, quality] : offers)
        if (quality >= best) best = quality, count++;
    std::printf("%d\n", count);
}
