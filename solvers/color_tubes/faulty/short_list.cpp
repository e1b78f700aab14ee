// hardcase: expect RE, WA
// Gathers one colour after another into an empty tube, first from tubes that hold two of a colour.
//
// Mistake: the list of those tubes has room for 64, since a random input has about six.
// Exposed by: a few hundred mixed tubes with a pair in each.
#include <cstdio>

int n, count, balls[1001][3], height[1001];
struct Move { int source, target; } *moves = new Move[20000];

int top(int tube) { return balls[tube][height[tube] - 1]; }

bool mixed(int tube) {
    return height[tube] && (balls[tube][0] != balls[tube][1] || balls[tube][0] != balls[tube][2]);
}

void move(int source, int target) {
    balls[target][height[target]++] = balls[source][--height[source]];
    moves[count++] = {source, target};
}

int find(int colour, int skipped) {
    for (int tube = 0;; tube++)
        for (int level = 0; level < height[tube]; level++)
            if (balls[tube][level] == colour && tube != skipped) return tube;
}

int empty_one() {
    int spare = 0;
    for (int tube = 0; tube <= n; tube++)
        if (height[tube] < height[spare]) spare = tube;
    for (int tube = 0; tube <= n; tube++)
        while (tube != spare && height[tube] < 3) move(spare, tube);
    return spare;
}

void gather(int first, int home) {
    int colour = top(first), second = find(colour, first);
    move(first, home);
    while (top(second) != colour) move(second, home);
    move(second, first);
    while (height[home] > 1) move(home, second);
    move(first, home);
    int third = find(colour, home);
    if (top(third) != colour && third != first) move(third, first);
    if (top(third) != colour) move(third, second);
    move(third, home);
}

int main() {
    scanf("%d", &n);
    for (int tube = 0; tube <= n; tube++)
        for (int &ball : balls[tube]) scanf("%d", &ball), height[tube] += ball > 0;
    int spare = empty_one();
    int pairs[64], listed = 0;
    for (int tube = 0; tube <= n; tube++) {
        int *ball = balls[tube];
        if (mixed(tube) && (ball[0] == ball[1] || ball[1] == ball[2] || ball[0] == ball[2]))
            pairs[listed++] = tube;
    }
    for (int i = 0; i < listed; i++)
        if (mixed(pairs[i])) gather(pairs[i], spare), spare = empty_one();
    for (int tube = 0; tube <= n; tube++)
        while (mixed(tube)) gather(tube, spare), spare = empty_one();
    printf("%d\n", count);
    for (int i = 0; i < count; i++) printf("%d %d\n", moves[i].source + 1, moves[i].target + 1);
}
