// A right solver for ../package.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n, capacity, crossings = 1;
    cin >> n >> capacity;
    for (long long load = 0, weight; n-- && cin >> weight; load += weight)
        if (load + weight > capacity) crossings++, load = 0;
    cout << crossings << '\n';
}
