// The comparator uses <=, so std::sort runs out of the array when many left ends are equal.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

struct Seg {
    int l, r;
};

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, m;
        scanf("%d %d", &n, &m);
        vector<Seg> s(n);
        for (auto& x : s) scanf("%d %d", &x.l, &x.r);
        sort(s.begin(), s.end(), [](const Seg& a, const Seg& b) { return a.l <= b.l; });
        int done = 0, used = 0, i = 0;
        while (done < m) {
            int best = done;
            while (i < n && s[i].l <= done + 1) best = max(best, s[i++].r);
            if (best == done) break;
            done = best;
            used++;
        }
        printf("%d\n", done == m ? used : -1);
    }
}
