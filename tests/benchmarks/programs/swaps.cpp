// swaps INPUT OUTPUT: a plain scanf checker for Corrupted Order. Exits 0 if the answer is right,
// and prints the CPU seconds that reading and replaying the answer took.
#include <cstdio>
#include <ctime>
#include <utility>
#include <vector>

int main(int, char** argv) {
    FILE *input = std::fopen(argv[1], "r"), *output = std::fopen(argv[2], "r");
    int n, k;
    if (std::fscanf(input, "%d", &n) != 1) return 2;
    std::vector<int> table(n * n);
    for (int& value : table)
        if (std::fscanf(input, "%d", &value) != 1) return 2;
    std::clock_t start = std::clock();
    if (std::fscanf(output, "%d", &k) != 1 || k > 2 * n * (n - 1)) return 1;
    while (k--) {
        int at[4];
        if (std::fscanf(output, "%d %d %d %d", at, at + 1, at + 2, at + 3) != 4) return 1;
        for (int& number : at)
            if (--number < 0 || number >= n) return 1;
        if (at[0] != at[2] && at[1] != at[3]) return 1;
        std::swap(table[at[0] * n + at[1]], table[at[2] * n + at[3]]);
    }
    for (int i = 0; i < n * n; i++)
        if (table[i] != i + 1) return 1;
    std::printf("%f\n", double(std::clock() - start) / CLOCKS_PER_SEC);
}
