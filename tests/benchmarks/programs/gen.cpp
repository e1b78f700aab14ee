// A random Tanks board with n from 5 to 10. The seed is the first argument.
#include <cstdlib>
#include <iostream>
#include <random>
#include <set>

int main(int, char** argv) {
    std::mt19937 random(std::atoi(argv[1]));
    int n = 5 + random() % 6;
    std::set<int> taken;
    std::cout << n << '\n';
    while ((int)taken.size() < n) {
        int square = random() % (n * n);
        if (taken.insert(square).second) std::cout << square / n + 1 << ' ' << square % n + 1 << '\n';
    }
}
