// A polynomial hash modulo 2^64 is trusted, and collides on Thue-Morse strings.
#include <iostream>
#include <string>
using namespace std;

int main() {
    int t;
    cin >> t;
    while (t--) {
        string s;
        cin >> s;
        unsigned long long fwd = 0, bwd = 0, power = 1;
        int best = 0;
        for (int i = (int)s.size() - 1; i >= 0; i--) {
            fwd = fwd * 131 + s[i];
            bwd += power * s[i];
            power *= 131;
            if (fwd == bwd) best = i;
        }
        cout << best << "\n";
    }
}
