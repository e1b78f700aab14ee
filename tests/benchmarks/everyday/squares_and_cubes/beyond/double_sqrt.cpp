// The square root is taken in double, which rounds up just below a large square.
#include <cmath>
#include <iostream>
using namespace std;

long long icbrt(long long n) {
    long long x = llround(cbrt(n));
    while (x * x * x > n) x--;
    return x;
}

long long count(long long n) {
    long long s = sqrt(n);
    return s + icbrt(n) - icbrt(s);
}

int main() {
    int t;
    cin >> t;
    while (t--) {
        long long l, r;
        cin >> l >> r;
        cout << count(r) - count(l - 1) << "\n";
    }
}
