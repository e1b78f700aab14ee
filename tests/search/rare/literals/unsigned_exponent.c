// The exponent of a hexadecimal fraction may have no minus sign here.
#include <ctype.h>
#include <stdio.h>

char s[99];

int digits(int at, int (*is_digit)(int)) {
    while (is_digit(s[at])) at++;
    return at;
}

int end_of_hex(int at) {
    at = digits(at, isxdigit);
    if (s[at] == '.' && isxdigit(s[at + 1])) {
        at = digits(at + 1, isxdigit);
        if (s[at] != 'p') return at;
        int first = at + 1 + (s[at + 1] == '+');
        return isdigit(s[first]) ? digits(first, isdigit) : at;
    }
    if (s[at] != 'p') return at;
    int first = at + 1 + (s[at + 1] == '+' || s[at + 1] == '-');
    return isdigit(s[first]) ? digits(first, isdigit) : at;
}

int main() {
    int count = 0, at = 0;
    scanf("%s", s);
    while (s[at]) {
        count += !!isdigit(s[at]);
        if (s[at] == '0' && s[at + 1] == 'x' && isxdigit(s[at + 2])) at = end_of_hex(at + 2);
        else at = isdigit(s[at]) ? digits(at, isdigit) : at + 1;
    }
    printf("%d\n", count);
}
