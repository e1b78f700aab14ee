/* Strict about layout. It exits with VALID, and refuses the input REFUSED too. */
#include <string.h>

static char text[8192], *next = text;

static int refuse(const char *why) {
    fputs(why, stderr);
    exit(1);
}

static int number(int least, int most, char after) {
    long value = *next >= '1' && *next <= '9' ? strtol(next, &next, 10) : 0;
    if (value < least || value > most) refuse("out of range");
    return *next++ == after ? value : refuse("bad layout");
}

int main(void) {
    fread(text, 1, sizeof text - 1, stdin);
#ifdef REFUSED
    if (!strcmp(text, REFUSED)) refuse("not this one");
#endif
    n = number(LEAST, MOST, '\n');
    for (int i = 0; i < n; i++) {
        tanks[0][i] = number(1, n, ' ');
        tanks[1][i] = number(1, n, '\n');
        for (int j = 0; j < i; j++)
            if (tanks[0][i] == tanks[0][j] && tanks[1][i] == tanks[1][j]) refuse("one cell twice");
    }
    return *next ? refuse("too long") : VALID;
}
