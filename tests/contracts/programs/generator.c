/* TANKS tanks, or else 9 to 12, in the first 7 rows and columns. The seed is the last argument. */
int main(int argc, char **argv) {
    srand(atoi(argv[argc - 1]));
#ifdef TANKS
    n = TANKS;
#else
    n = 9 + rand() % 4;
#endif
    int first = rand() % 49;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) {
        int cell = (first + 11 * i) % 49;
        printf("%d %d\n", cell / 7 + 1, cell % 7 + 1);
    }
}
