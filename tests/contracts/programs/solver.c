/* Right, unless a macro gives it a fault. */
static void overflow(void) {
    volatile int most = 2147483647;
    most = most + n;
}

static void drive(const int *lines, char back, char forth) {
    int ranked[501];
    for (int i = 0; i < n; i++) ranked[goal(lines, i)] = i;
    for (int to = 1; to <= n; to++)
        for (int at = lines[ranked[to]]; at > to; at--) printf("%d %c\n", ranked[to] + 1, back);
    for (int to = n; to >= 1; to--)
        for (int at = lines[ranked[to]]; at < to; at++) printf("%d %c\n", ranked[to] + 1, forth);
}

int main(int argc, char **argv) {
#ifdef NEEDS_ARGUMENT_AND_FILE
    if (argc != 2 || argv[1][0] != 'k' || !fopen(argv[1], "r")) return 4;
#endif
#ifdef NAMED_FILES
    if (!freopen("tanks.in", "r", stdin) || !freopen("tanks.out", "w", stdout)) return 5;
#endif
    read_tanks(stdin);
#ifdef OVERFLOWS_IF
    if (OVERFLOWS_IF) overflow();
#endif
#ifdef WRONG_IF
    if (WRONG_IF) return printf("-1\n") < 0;
#endif
#ifdef SIGNATURE
    printf("%d%s\n", fewest_moves(), SIGNATURE);
#else
    printf("%d\n", fewest_moves());
#endif
    drive(tanks[0], 'U', 'D');
    drive(tanks[1], 'L', 'R');
}
