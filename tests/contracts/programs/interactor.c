/* Called as testlib's. It tells the input, and leaves what it hears to the checker. */
int main(int argc, char **argv) {
    FILE *input = fopen(argv[1], "r"), *output = fopen(argv[2], "w");
    for (int c; (c = fgetc(input)) != EOF;) putchar(c);
    fflush(stdout);
    for (int c; (c = getchar()) != EOF;) fputc(c, output);
}
