// Each suffix is checked with two pointers: quadratic when the mismatches come late.
#include <iostream>
#include <string>
using namespace std;

bool palindrome(const string& s, int i) {
    for (int j = (int)s.size() - 1; i < j; i++, j--)
        if (s[i] != s[j]) return false;
    return true;
}

int main() {
    int t;
    cin >> t;
    while (t--) {
        string s;
        cin >> s;
        int k = 0;
        while (!palindrome(s, k)) k++;
        cout << k << "\n";
    }
}
