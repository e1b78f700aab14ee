/* Linked into a program built with -fsanitize-coverage=trace-pc. __init__.py says what it prints.
 *
 * A branch is a basic block, and its number is the address that follows the block's call to us.
 */

#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

enum { SLOTS = 1 << 20, MOST_REACHED = 1 << 16, REPORT = 200, MOST_CPU_US = 500000 };
enum { BYTES_A_STEP = 16, FEWEST_BYTES = 64 };

static uint32_t counts[SLOTS];
static struct { uint32_t ended, length, rows[MOST_REACHED][2]; } report;
static char signal_stack[1 << 16];
static int has_begun;

/* No call is shorter than four bytes. */
static inline uint32_t *count_of(uint32_t branch) { return &counts[branch / 4 % SLOTS]; }

static inline void add(uint32_t branch, uint32_t steps) {
    uint32_t *count = count_of(branch);
    if (!*count) report.rows[report.length++ % MOST_REACHED][0] = branch;
    *count += steps;
}

void __sanitizer_cov_trace_pc(void) { add((uintptr_t)__builtin_return_address(0), 1); }

/* The C library has no calls to us, and vector::erase or a copy of a string does its work there. */
#define COUNTED(type, name, parameters, arguments, bytes)                   \
    type __real_##name parameters;                                          \
    type __wrap_##name parameters {                                         \
        type result = __real_##name arguments;                              \
        if (has_begun && (bytes) >= FEWEST_BYTES)                           \
            add((uintptr_t)__wrap_##name, (bytes) / BYTES_A_STEP);          \
        return result;                                                      \
    }
COUNTED(void *, memmove, (void *to, const void *from, size_t size), (to, from, size), size)
COUNTED(void *, memcpy, (void *to, const void *from, size_t size), (to, from, size), size)
COUNTED(void *, memset, (void *to, int byte, size_t size), (to, byte, size), size)
COUNTED(int, memcmp, (const void *a, const void *b, size_t size), (a, b, size), size)
COUNTED(size_t, strlen, (const char *text), (text), result)

/* By `syscall`, since a solver may have a `write` of its own. */
static void send_report(int ended) {
    report.ended = ended;
    report.length %= MOST_REACHED;
    for (uint32_t row = 0; row < report.length; row++)
        report.rows[row][1] = *count_of(report.rows[row][0]);
    syscall(SYS_write, REPORT, &report, (1 + report.length) * sizeof report.rows[0]);
}

static void stop(int number) {
    send_report(0);
    syscall(SYS_exit_group, 128 + number);
}

/* The first constructor, and the last destructor. A reused process runs both for each input. */
__attribute__((constructor(101))) static void begin(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGPROF};
    const stack_t stack = {.ss_sp = signal_stack, .ss_size = sizeof signal_stack};
    const struct sigaction action = {.sa_handler = stop, .sa_flags = SA_ONSTACK};
    const struct itimerval timer = {.it_value = {.tv_usec = MOST_CPU_US}};
    syscall(SYS_dup3, 1, REPORT, 0);
    syscall(SYS_close, 1);
    syscall(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY);
    sigaltstack(&stack, 0);
    for (size_t at = 0; at < sizeof signals / sizeof *signals; at++)
        sigaction(signals[at], &action, 0);
    setitimer(ITIMER_PROF, &timer, 0);
    has_begun = 1;
}

__attribute__((destructor(101))) static void end(void) { send_report(1); }
