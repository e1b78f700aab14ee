/* Linked into a static C or C++ program, so that one process can run it on many inputs.
 *
 * It does nothing unless HARDCASE_REUSE is set. Then it copies the process's memory before the
 * first constructor runs. When the program has been through all of `exit`, `--wrap=_exit` brings
 * it here, where the copy is put back and the program starts over on the next input. Whatever
 * cannot be put back, such as a thread that still runs, ends the process instead.
 *
 * Each run must find memory neither cleaner nor dirtier than a fresh process does, or a variable
 * that is never set would fail in only one of them. So the copy includes what the C library's
 * start-up left on the stack, and our own memory lies far from where the program's will.
 *
 * launcher/reused.py describes what descriptors 0 and 1 carry. Nothing here calls the C library:
 * its state is what we replace, and a solver may have its own `read` or `write`.
 */

#include <fcntl.h>
#include <linux/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>

#if !defined(__GLIBC__) || !(defined(__x86_64__) || defined(__aarch64__))
#error "programs start fresh here"
#endif

void __real__exit(int) __attribute__((noreturn));

typedef unsigned long word;
typedef int number __attribute__((aligned(1), may_alias));

enum { BATCH = 250, RESULTS, INPUT, OUTPUT, ERRORS };
enum { MOST_SPANS = 256, MOST_COPIED = 16 << 20, MOST_PRINTED = 1 << 20, MOST_CPU_US = 50000 };
enum { NO_CHILDREN = -10, ANY_CHILD = 0x40000001, RED_ZONE = 512, CHEAPER_TO_COPY = 32 << 10 };
enum { LEFTOVER_BYTES = 12 << 10 }; /* Deeper than start-up goes. */
enum { ABORT = 6, NOT_DEFERRED = 0x40000000, HAS_RESTORER = 0x04000000, ABSENT = -1 };
#define SEAL 0x9e3779b97f4a7c15UL
#define FAR_AWAY (1UL << 38)

struct span { word from, to; char *copy; };

struct state {
    void *resume[5];
    word pid, page, heap_end, stack_floor, printed, cpu_us, wall_us;
    int span_count, gap_count, is_asked;
    struct span stack, leftovers, spans[MOST_SPANS], gaps[MOST_SPANS];
    char *unused, *wanted, *question_end;
    char question[1 << 16], buffer[1 << 16], copies[MOST_COPIED];
};

extern char __data_start[], _edata[], _end[];

/* Sealed, since a solver's stray write must not wake us in an ordinary run. */
static struct state *volatile state;
static volatile word seal;

static long call(long code, word a, word b, word c, word d, word e) {
#ifdef __x86_64__
    register word r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = 0;
    __asm__ volatile("syscall" : "+a"(code) : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return code;
#else
    register word x8 __asm__("x8") = code, x0 __asm__("x0") = a, x1 __asm__("x1") = b;
    register word x2 __asm__("x2") = c, x3 __asm__("x3") = d, x4 __asm__("x4") = e;
    register word x5 __asm__("x5") = 0;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                     : "memory");
    return x0;
#endif
}
#define CALL(name, a, b, c, d, e, ...) call(SYS_##name, (word)(a), (word)(b), c, d, e)
#define SYS(name, ...) CALL(name, __VA_ARGS__, 0, 0, 0, 0, 0)

static void retire(void) { __real__exit(0); }

__attribute__((always_inline)) static inline void copy(void *to, const void *from, word size) {
    typedef word pair __attribute__((vector_size(16), aligned(8), may_alias));
    volatile pair *target = to;
    for (const pair *source = from; size; size -= 16) *target++ = *source++;
}

static word microseconds(int clock) {
    struct timespec now;
    SYS(clock_gettime, clock, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void save(struct state *s, struct span *span) {
    span->copy = s->unused;
    s->unused += span->to - span->from;
    if (s->unused > s->copies + MOST_COPIED) retire();
    copy(span->copy, (void *)span->from, span->to - span->from);
}

static void add_span(struct state *s, word from, word to, int used) {
    if (s->span_count == MOST_SPANS) retire();
    struct span *span = &s->spans[s->span_count++];
    span->from = from, span->to = to;
    if (used || to - from <= CHEAPER_TO_COPY) save(s, span);
}

/* Of memory that began as zeros, only the pages in use are copied. The rest are dropped. */
static void save_used_pages(struct state *s, word from, word to) {
    while (from < to) {
        word pages = (to - from) / s->page, first = 0;
        if (pages > sizeof s->buffer) pages = sizeof s->buffer;
        if (SYS(mincore, from, pages * s->page, (word)s->buffer)) retire();
        for (word end = 1; end <= pages; end++)
            if (end == pages || (s->buffer[end] ^ s->buffer[first]) & 1) {
                add_span(s, from + first * s->page, from + end * s->page, s->buffer[first] & 1);
                first = end;
            }
        from += pages * s->page;
    }
}

static word hexadecimal(char **text) {
    word value = 0;
    for (char digit; (digit = *(*text)++) != '-' && digit != ' ';)
        value = 16 * value + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return value;
}

/* Notes the gaps between mappings, where any later one must lie. Gives the start of the heap. */
static word read_maps(struct state *s) {
    long file = SYS(openat, AT_FDCWD, "/proc/self/maps"), size = 0, more;
    while ((more = SYS(read, file, s->buffer + size, sizeof s->buffer - size)) > 0) size += more;
    SYS(close, file);
    word end = 0, heap = s->heap_end, here = (word)&size;
    for (char *text = s->buffer; text < s->buffer + size && s->gap_count < MOST_SPANS;) {
        word from = hexadecimal(&text), to = hexadecimal(&text);
        while (*text++ != '\n') {}
        if (end && end < from) s->gaps[s->gap_count].from = end, s->gaps[s->gap_count++].to = from;
        if (from < s->heap_end && s->heap_end <= to) heap = from;
        if (from <= here && here < to) {
            s->stack_floor = from;
            return heap;
        }
        end = to;
    }
    retire();
    return 0;
}

static void save_memory(struct state *s) {
    word mask = s->page - 1, data_end = ((word)_edata + mask) & ~mask;
    word zeros_end = ((word)_end + mask) & ~mask;
    s->heap_end = SYS(brk, 0);
    word heap = read_maps(s);
    add_span(s, (word)__data_start & ~15UL, data_end, 1);
    save_used_pages(s, data_end, zeros_end);
    save_used_pages(s, heap > zeros_end ? heap : zeros_end, (s->heap_end + mask) & ~mask);
}

__attribute__((noinline)) static void save_stack(struct state *s, char **argv) {
    s->stack.from = (word)__builtin_frame_address(0) & ~15UL;
    s->stack.to = ((word)argv + 31) & ~15UL;
    save(s, &s->stack);
}

__attribute__((noinline)) static void start_over(struct state *s) {
    copy((void *)s->stack.from, s->stack.copy, s->stack.to - s->stack.from);
    __builtin_longjmp(s->resume, 1);
}

static void restore_memory(struct state *s) {
    SYS(brk, s->heap_end);
    for (struct span *gap = s->gaps; gap < s->gaps + s->gap_count; gap++)
        SYS(munmap, gap->from, gap->to - gap->from);
    for (struct span *span = s->spans; span < s->spans + s->span_count; span++)
        if (span->copy) copy((void *)span->from, span->copy, span->to - span->from);
        else SYS(madvise, span->from, span->to - span->from, MADV_DONTNEED);
    SYS(madvise, s->stack_floor, s->leftovers.from - s->stack_floor, MADV_DONTNEED);
}

static void read_call(void) {
    unsigned sizes[2];
    if (SYS(read, BATCH, sizes, sizeof sizes) != sizeof sizes || sizes[0]) retire();
    SYS(lseek, INPUT);
    if (SYS(sendfile, INPUT, BATCH, 0, sizes[1]) != sizes[1]) retire();
    SYS(ftruncate, INPUT, sizes[1]);
}

static char *after_name(char *name) {
    while (*name++) {}
    return name;
}

/* Makes a field of the question the whole content of a file. Gives what follows the field. */
static char *write_field(long file, char *field) {
    int size = *(number *)field;
    if (SYS(pwrite64, file, field += sizeof size, size) != size) retire();
    SYS(ftruncate, file, size);
    return field + size;
}

static void read_question(struct state *s) {
    long size = SYS(read, BATCH, s->question, sizeof s->question);
    if (size <= 0) retire();
    char *next = write_field(INPUT, s->question + sizeof(number));
    for (int files = *(number *)s->question; files; files--) {
        long file = SYS(openat, AT_FDCWD, next, O_WRONLY | O_CREAT, 0666);
        next = write_field(file, after_name(next));
        SYS(close, file);
    }
    s->wanted = next, s->question_end = s->question + size;
    SYS(ftruncate, ERRORS), SYS(lseek, ERRORS);
}

static void next_input(struct state *s) {
    if (s->is_asked) read_question(s);
    else read_call();
    SYS(lseek, INPUT);
    SYS(ftruncate, OUTPUT), SYS(lseek, OUTPUT);
    for (int stream = 0; stream < 3; stream++) SYS(dup3, INPUT + stream, stream);
    s->cpu_us = microseconds(CLOCK_PROCESS_CPUTIME_ID), s->wall_us = microseconds(CLOCK_MONOTONIC);
}

/* Whether there is time and room for another run. */
static int report(struct state *s) {
    word cpu_us = microseconds(CLOCK_PROCESS_CPUTIME_ID), offset = 0;
    unsigned head[3] = {SYS(lseek, OUTPUT, 0, SEEK_END), cpu_us - s->cpu_us,
                        microseconds(CLOCK_MONOTONIC) - s->wall_us};
    if (SYS(write, RESULTS, head, sizeof head) != sizeof head) return 0;
    if (SYS(sendfile, RESULTS, OUTPUT, (word)&offset, head[0]) != head[0]) return 0;
    return (s->printed += head[0]) < MOST_PRINTED && cpu_us < MOST_CPU_US;
}

/* Puts a file's content at the end of the reply, and gives the new end. */
static char *add_field(struct state *s, char *end, long file) {
    long room = s->buffer + sizeof s->buffer - end - 2 * sizeof(number);
    long size = file < 0 ? 0 : SYS(pread64, file, end + sizeof(number), room);
    if (size < 0 || size >= room) retire();
    *(number *)end = file < 0 ? ABSENT : size;
    return end + sizeof(number) + size;
}

/* Whether there is time for another run. */
static int reply(struct state *s, int status) {
    *(number *)s->buffer = status;
    char *end = add_field(s, add_field(s, s->buffer + sizeof(number), OUTPUT), ERRORS);
    for (char *name = s->wanted; name < s->question_end; name = after_name(name)) {
        long file = SYS(openat, AT_FDCWD, name, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
        end = add_field(s, end, file);
        if (file >= 0) SYS(close, file), SYS(unlinkat, AT_FDCWD, name);
    }
    return SYS(write, RESULTS, s->buffer, end - s->buffer) > 0
        && microseconds(CLOCK_PROCESS_CPUTIME_ID) < MOST_CPU_US;
}

static int is_alone(void) {
    struct stat threads;
    return !SYS(newfstatat, AT_FDCWD, "/proc/self/task", (word)&threads) && threads.st_nlink == 3
        && SYS(wait4, -1, 0, ANY_CHILD) == NO_CHILDREN;
}

static void move(long from, int to) {
    if (SYS(dup3, from, to, O_CLOEXEC) != to) retire();
    if (from > 2) SYS(close, from);
}

__attribute__((noinline)) static void serve(struct state *s, char **argv) {
    if (__builtin_setjmp(s->resume)) restore_memory(state);
    else save_stack(s, argv);
    next_input(state);
}

/* Where the unused part of the caller's stack ends. */
__attribute__((noinline)) static word stack_top(void) {
    return (word)__builtin_frame_address(0) & ~15UL;
}

/* Returns only if the process has to end. */
static void end_run(int status) {
    struct state *s = state;
    if (((word)s ^ SEAL) != seal || (word)SYS(getpid, 0) != s->pid) return;
    if (!(s->is_asked ? reply(s, status) : !status && report(s))) return;
    word here = (word)&status;
    /* It may have moved to a stack of its own, in memory that we would clear. */
    if (here > s->stack_floor && here < s->stack.to && is_alone()) {
        static const word no_alarm[4];
        SYS(setitimer, 0, no_alarm);
        call(436 /* close_range */, 3, BATCH - 1, 0, 0, 0);
        /* Gets below the part of the stack that is put back. */
        char *volatile room = __builtin_alloca(s->stack.to - s->stack.from + RED_ZONE);
        (void)room;
        start_over(s);
    }
}

/* Many validators refuse an input by a failed assertion. */
static void on_abort(int signal) {
    end_run(-signal);
    __real__exit(128 + signal);
}

static void prepare_for_questions(void) {
    static const struct { void (*handler)(int); word flags; void (*restorer)(void); word mask; }
        action = {on_abort, NOT_DEFERRED | HAS_RESTORER, retire, 0};
    SYS(rt_sigaction, ABORT, &action, 0, sizeof action.mask);
    move(SYS(memfd_create, "stderr"), ERRORS);
}

static void begin(int argc, char **argv, char **env) {
    const char *wanted = "HARDCASE_REUSE=";
    char **last = env;
    while (*last) last++;
    if (last-- == env) return;
    for (int at = 0; wanted[at]; at++)
        if ((*last)[at] != wanted[at]) return;
    *last = 0;
    long address = call(SYS_mmap, FAR_AWAY, sizeof *state, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (address < 0) retire();
    struct state *s = state = (struct state *)address;
    seal = address ^ SEAL;
    s->pid = SYS(getpid, 0), s->unused = s->copies;
    for (word *entry = (word *)(last + 2); *entry; entry += 2)
        if (*entry == 6 /* AT_PAGESZ */) s->page = entry[1];
    /* Before any call of ours that has a frame, and put back after the last. */
    struct span *left = &s->leftovers;
    left->to = stack_top(), left->from = (left->to - LEFTOVER_BYTES) & -s->page;
    left->copy = s->unused, s->unused += left->to - left->from;
    copy(left->copy, (void *)left->from, left->to - left->from);
    move(0, BATCH), move(1, RESULTS), move(2, ERRORS);
    move(SYS(memfd_create, "stdin"), INPUT), move(SYS(memfd_create, "stdout"), OUTPUT);
    if ((s->is_asked = SYS(lseek, BATCH, 0, SEEK_CUR) < 0)) prepare_for_questions();
    save_memory(s);
    serve(s, argv);
    copy((void *)left->from, left->copy, left->to - left->from);
}

__attribute__((section(".preinit_array"), used)) static void (*first)(int, char **, char **) = begin;

void __wrap__exit(int status) {
    end_run(status & 255);
    __real__exit(status);
}

void __wrap__Exit(int status) __attribute__((alias("__wrap__exit")));
