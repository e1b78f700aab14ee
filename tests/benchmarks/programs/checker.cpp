// checker INPUT OUTPUT: replays a Tanks answer. Exits 0 if it is right.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <vector>

int main(int, char** argv) {
    std::ifstream input(argv[1]), output(argv[2]);
    int n, k, least = 0;
    input >> n;
    std::vector<int> row(n), column(n);
    std::vector<char> taken((n + 1) * (n + 1));
    for (int i = 0; i < n; i++) input >> row[i] >> column[i], taken[row[i] * (n + 1) + column[i]] = 1;
    auto distance = [&] {
        int sum = 0;
        for (auto lines : {row, column}) {
            std::sort(lines.begin(), lines.end());
            for (int i = 0; i < n; i++) sum += std::abs(lines[i] - i - 1);
        }
        return sum;
    };
    least = distance();
    if (!(output >> k) || k != least) return 1;
    while (k--) {
        int tank;
        char way;
        if (!(output >> tank >> way) || tank < 1 || tank > n) return 1;
        int &r = row[tank - 1], &c = column[tank - 1];
        taken[r * (n + 1) + c] = 0;
        r += (way == 'D') - (way == 'U'), c += (way == 'R') - (way == 'L');
        if (r < 1 || r > n || c < 1 || c > n || taken[r * (n + 1) + c]++) return 1;
    }
    return distance() != 0;
}
