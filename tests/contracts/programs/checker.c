/* Called as testlib's. It looks only at the number of moves, and rejects with COMPLAINT. */
int main(int argc, char **argv) {
    int moves;
    read_tanks(fopen(argv[1], "r"));
    if (fscanf(fopen(argv[2], "r"), "%d", &moves) == 1 && moves == fewest_moves()) return 0;
    fputs(COMPLAINT, stderr);
    return 1;
}
