/* Goes before a C or C++ program whose slips c.py has marked. __init__.py says how it is called.
 *
 * A slip is known here by its counter. A step is one visit to a place that has a slip.
 */
#include <sys/syscall.h>

typedef unsigned long long hardcase_count;
extern long hardcase_call(long, ...) __asm__("syscall");
extern char *hardcase_getenv(const char *) __asm__("getenv");

static hardcase_count hardcase_counts[HARDCASE_COUNTERS], hardcase_steps;
static hardcase_count hardcase_slip, hardcase_most_steps = -1ULL;
static long hardcase_report_to = 1;

static char *hardcase_write(char *end, hardcase_count number) {
    if (number > 9) end = hardcase_write(end, number / 10);
    else *end++ = ' ';
    *end++ = (char)('0' + number % 10);
    return end;
}

__attribute__((destructor(101))) static void hardcase_report(void) {
    static char text[42 * HARDCASE_COUNTERS + 64];
    char *end = text;
    if (hardcase_slip) return;
    for (const char *mark = "\nhardcase-counted"; *mark;) *end++ = *mark++;
    end = hardcase_write(end, hardcase_steps);
    for (int at = 0; at < HARDCASE_COUNTERS; at++)
        if (hardcase_counts[at]) end = hardcase_write(hardcase_write(end, at), hardcase_counts[at]);
    *end++ = '\n';
    hardcase_call(SYS_write, hardcase_report_to, text, end - text);
}

__attribute__((constructor(101))) static void hardcase_begin(void) {
    static char header[33];
    const char *text = hardcase_getenv("HARDCASE_SLIP");
    if (text) hardcase_report_to = 2;
    else hardcase_call(SYS_read, 0L, text = header, 32L);
    for (hardcase_slip = 0; *text > ' '; text++) hardcase_slip = 10 * hardcase_slip + *text - '0';
    for (hardcase_most_steps = 0; *++text > ' ';)
        hardcase_most_steps = 10 * hardcase_most_steps + *text - '0';
}

__attribute__((noinline, cold)) static void hardcase_stall(void) {
    hardcase_report();
    hardcase_call(SYS_exit_group, 99L);
}

static inline int hardcase_makes(unsigned counter) {
    if (++hardcase_steps > hardcase_most_steps) hardcase_stall();
    hardcase_counts[counter]++;
    return hardcase_slip == counter;
}

static inline int hardcase_shift(unsigned first) {
    hardcase_counts[first]++;
    return hardcase_makes(first + 1) - (hardcase_slip == first);
}

/* The third and the fourth counter hold the greatest value, and the greatest negated one. */
static inline long long hardcase_as_int(unsigned first, long long value) {
    hardcase_count size = value < 0 ? -(hardcase_count)value : (hardcase_count)value;
    hardcase_count *most = hardcase_counts + first + 2 + (value < 0);
    if (size > *most) *most = size;
    return value != (int)value && hardcase_makes(first) ? (int)value : value;
}

static inline int hardcase_is_rounded(unsigned first, double value) {
    return value != (float)value && hardcase_makes(first + 1);
}

#ifdef __cplusplus
#include <type_traits>

template <class T> using hardcase_plain = typename std::decay<T>::type;
template <class T> constexpr bool hardcase_is_number = std::is_arithmetic<hardcase_plain<T>>::value;

/* A number is copied, since a reference to it may outlive a temporary. Nothing else is. */
template <class T>
std::conditional_t<std::is_scalar<hardcase_plain<T>>::value, hardcase_plain<T>, T>
hardcase_hold(T &&value) {
    return static_cast<T &&>(value);
}

template <class A, class B>
bool hardcase_compare(unsigned first, bool holds, const A &left, const B &right) {
    if constexpr (hardcase_is_number<A> && hardcase_is_number<B>)
        return holds != hardcase_makes(first + (left >= right) + (left > right));
    return hardcase_makes(0), holds;
}

template <class A, class B> A hardcase_remainder(unsigned counter, A rest, const B &whole) {
    if constexpr (hardcase_is_number<A> && hardcase_is_number<B>)
        if (rest != whole && hardcase_makes(counter)) return whole;
    return rest;
}

template <class T> T hardcase_narrow(unsigned first, T value) {
    if constexpr (std::is_floating_point<T>::value)
        return hardcase_is_rounded(first, value) ? (float)value : value;
    else if constexpr (std::is_integral<T>::value && sizeof(T) == 8)
        return hardcase_as_int(first, value);
    else return value;
}

template <class T> void hardcase_store(unsigned first, T &&place) {
    if constexpr (hardcase_is_number<T>) place = hardcase_narrow(first, place);
}

#define HARDCASE_HOLD(name, value) decltype(auto) name = hardcase_hold(value)
#define HARDCASE_NARROW hardcase_narrow
#define HARDCASE_STORE hardcase_store
#else
#define HARDCASE_HOLD(name, value) __auto_type name = (value) + 0
#define HARDCASE_IF(value, type) _Generic(value, type: value, default: 0)
#define hardcase_compare(first, holds, left, right) \
    ((holds) != hardcase_makes(first + (left >= right) + (left > right)))
#define hardcase_remainder(counter, rest, whole) \
    ((rest) != whole && hardcase_makes(counter) ? whole : (rest))
#define HARDCASE_NARROW(first, value) ({                                              \
    HARDCASE_HOLD(hardcase_value_##first, value);                                     \
    HARDCASE_NARROWED(first, hardcase_value_##first); })
#define HARDCASE_NARROWED(first, it) _Generic(it,                                     \
    long long: hardcase_as_int(first, HARDCASE_IF(it, long long)),                    \
    long: (long)hardcase_as_int(first, HARDCASE_IF(it, long)),                        \
    double: hardcase_is_rounded(first, HARDCASE_IF(it, double))                       \
        ? (float)HARDCASE_IF(it, double) : HARDCASE_IF(it, double),                   \
    default: it)
#define HARDCASE_STORE(first, place) place = HARDCASE_NARROW(first, place)
#endif

#define HARDCASE_COMPARE(first, left, sign, right) ({                               \
    HARDCASE_HOLD(hardcase_left_##first, left);                                     \
    HARDCASE_HOLD(hardcase_right_##first, right);                                   \
    hardcase_compare(first, hardcase_left_##first sign hardcase_right_##first,      \
                     hardcase_left_##first, hardcase_right_##first); })
#define HARDCASE_REMAINDER(counter, left, sign, right) ({                           \
    HARDCASE_HOLD(hardcase_left_##counter, left);                                   \
    HARDCASE_HOLD(hardcase_right_##counter, right);                                 \
    hardcase_remainder(counter, hardcase_left_##counter % hardcase_right_##counter, \
                       hardcase_left_##counter); })
