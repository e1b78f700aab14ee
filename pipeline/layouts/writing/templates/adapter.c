/* Serves a judge that calls by the ICPC convention. It starts the $role below with the
   arguments that it expects, and turns its exit code into 42 or 43. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor(101))) static void icpc_adapter(int argc, char **argv) {
    const int is_validator = !strcmp("$role", "validator");
    const int is_checker = !strcmp("$role", "checker");
    static char output[4096], message[4096], buffer[1 << 16];
    int status, code, file;
    ssize_t length;
    pid_t child;
    if (getenv("ICPC_ADAPTED")) return;
    if (!is_validator) {
        if (argc < 4) _exit(2);
        snprintf(output, sizeof output, "%s/output.tmp", argv[3]);
        snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
        if ((file = open(output, O_WRONLY | O_CREAT | O_TRUNC, 0666)) < 0) _exit(2);
        while (is_checker && (length = read(0, buffer, sizeof buffer)) > 0)
            if (write(file, buffer, length) != length) _exit(2);
        close(file);
    }
    if ((child = fork()) == 0) {
        const char *call[] = {argv[0], $call};
        if (!is_validator) dup2(open(message, O_WRONLY | O_CREAT | O_TRUNC, 0666), 2);
        if (is_checker) dup2(2, 1);
        setenv("ICPC_ADAPTED", "1", 1);
        execv("/proc/self/exe", (char **)call);
        execv(argv[0], (char **)call);
        _exit(3);
    }
    close(0);
    close(1);
    if (child < 0 || waitpid(child, &status, 0) < 0) _exit(2);
    code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    if (is_validator) _exit(code == $accepting ? 42 : 43);
    unlink(output);
    /* testlib's _pc(n) may exit with any code. */
    length = read(open(message, O_RDONLY), buffer, 17);
    if (length == 17 && !memcmp(buffer, "partially correct", 17)) _exit(43);
    if (code == 1 || code == 2 || code == 4 || code == 7 || code == 8 || code == -SIGPIPE) _exit(43);
    _exit(code == 0 ? 42 : 2);
}

