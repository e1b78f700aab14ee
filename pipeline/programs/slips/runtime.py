"""Is the main file of a Python program's schema, and does there what runtime.h does for C."""


def _begin() -> bytes:
    """Gives the text to run. All its names are local, so the program finds none of them."""
    import atexit
    import builtins
    import operator
    import os
    import sys
    from collections import defaultdict

    given = os.environ.get("HARDCASE_SLIP")
    slip, most_steps = map(int, (given or os.read(0, 32)).split())
    counts: defaultdict[int, int] = defaultdict(int)
    steps, exit_now = 0, os._exit
    report_to = os.dup(2 if given else 1)  # The program may close its own.
    numbers = int, float, bool
    ordered = {(a, b) for a in numbers for b in numbers} | {(str, str), (bytes, bytes)}
    names = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}
    comparisons = {sign: getattr(operator, name) for sign, name in names.items()}

    def report() -> None:
        figures = " ".join(f"{counter} {count}" for counter, count in counts.items())
        if not slip:
            if not getattr(sys.stdout, "closed", True):  # However it starts, the report comes last.
                sys.stdout.flush()
            os.write(report_to, f"\nhardcase-counted {steps} {figures}\n".encode())
        os.close(report_to)

    def reached(counter: int = 0, value: object = True) -> object:
        nonlocal steps
        steps += 1
        if steps > most_steps:
            report()
            exit_now(99)
        counts[counter] += 1
        return value

    def compare(first: int, left: float, sign: str, right: float) -> object:
        if (type(left), type(right)) in ordered:
            reached(first + (left >= right) + (left > right))
        return comparisons[sign](left, right)

    def remainder(counter: int, left: int, _: str, right: int) -> object:
        rest = left % right
        return rest if type(rest) in numbers and rest == left else reached(counter, rest)

    def quotient(counter: int, left: int, _: str, right: int) -> object:
        is_exact = type(left) is not int or type(right) is not int or 0 <= left < 2**53
        return left // right if is_exact else reached(counter, left // right)

    def wide(first: int, value: object) -> object:
        if type(value) is int:
            if (size := abs(value)) > counts[side := first + 1 + (value < 0)]:
                counts[side] = min(size, 2**64 - 1)
            if size >= 2**31:
                reached(first)
        return value

    vars(builtins).update(
        __reached__=reached,
        __step__=reached,
        __compare__=compare,
        __remainder__=remainder,
        __quotient__=quotient,
        __wide__=wide,
    )
    atexit.register(report)
    name = f"hardcase-slip-{slip}.{'txt' if slip else 'py'}"
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:
        return file.read()


if __name__ == "__main__":
    exec(globals().pop("_begin")())
