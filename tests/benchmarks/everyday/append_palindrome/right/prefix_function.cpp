#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int t;
    cin >> t;
    while (t--) {
        string s;
        cin >> s;
        string w = string(s.rbegin(), s.rend()) + "#" + s;
        vector<int> pi(w.size());
        for (size_t i = 1; i < w.size(); i++) {
            int j = pi[i - 1];
            while (j > 0 && w[i] != w[j]) j = pi[j - 1];
            if (w[i] == w[j]) j++;
            pi[i] = j;
        }
        cout << (int)s.size() - pi.back() << "\n";
    }
}
