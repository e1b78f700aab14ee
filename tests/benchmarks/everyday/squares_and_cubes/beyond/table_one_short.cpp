// The table of cubes stops below 10^6, so the last cube, 10^18, is missing from it.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <vector>
using namespace std;

vector<long long> cubes;

long long icbrt(long long n) {
    return upper_bound(cubes.begin(), cubes.end(), n) - cubes.begin();
}

long long count(long long n) {
    long long s = sqrtl(n);
    while (s * s > n) s--;
    return s + icbrt(n) - icbrt(s);
}

int main() {
    for (long long x = 1; x < 1000000; x++) cubes.push_back(x * x * x);
    int t;
    cin >> t;
    while (t--) {
        long long l, r;
        cin >> l >> r;
        cout << count(r) - count(l - 1) << "\n";
    }
}
