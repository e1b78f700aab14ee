// The largest sum of one or more numbers in a row.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> numbers(n);
    for (auto& each : numbers) cin >> each;
    long long best = LLONG_MIN, ending_here = 0;
    for (auto each : numbers) {
        ending_here = max(each, ending_here + each);
        best = max(best, ending_here);
    }
    cout << best << '\n';
}
