"""Shapes for words. The slots are their letters, as positions in the alphabet; a list is a word."""

import numpy as np

from generators.shapes import Fills, shape
from generators.shapes.slots import Numbers, Slots

_COLLIDING = (128, 1024, 2048)
"""For any odd base, a Thue–Morse word and its opposite have one hash: modulo 2^32 from the first
length, and 2^64 from the second. At the first and the last, the opposite is its reverse."""


@shape(Fills.WORD)
def any_letters(slots: Slots) -> Numbers:
    """Words drawn evenly from the whole alphabet."""
    return slots.between(0, slots.most)


@shape(Fills.WORD)
def two_letters(slots: Slots) -> Numbers:
    """Words of two letters, or three, which are full of repeats."""
    if slots.most > 1 and slots.random.random() < 0.25:
        return slots.between(0, 2)
    return _spelled(slots, slots.coin(slots.random.choice((0.5, 0.5, 0.25))))


@shape(Fills.WORD, worst=True)
def one_letter(slots: Slots) -> Numbers:
    """One letter throughout: the first, the last or any."""
    return slots.random.choice((0, slots.most, slots.random.randint(0, slots.most)))


@shape(Fills.WORD, worst=True)
def one_odd_letter(slots: Slots) -> Numbers:
    """As aaabaaaa, where naive matching fails late at every start."""
    share = slots.random.choice((0, 1, 1, 0.5, 0.45, 0.55, 0.67, 0.75, slots.random.random()))
    return _spelled(slots, slots.position == (share * (slots.count - 1)).astype(int))


@shape(Fills.WORD, worst=True)
def periodic(slots: Slots) -> Numbers:
    """A short piece again and again, perhaps with one letter changed."""
    period = slots.random.choice((2, 2, 3, 4, 7, 1 + int(slots.count.max() ** 0.5)))
    piece = slots.rng.integers(min(slots.most, slots.random.choice((1, 2, 25))) + 1, size=period)
    piece[:2] = 0, 1
    changed = slots.rng.random(len(slots)) * slots.count < slots.random.choice((0, 1))
    return (piece[slots.position % period] + changed) % (slots.most + 1)


@shape(Fills.WORD)
def long_runs(slots: Slots) -> Numbers:
    """A few runs of one letter each, as aaabbb or ((()))."""
    runs = slots.random.choice((2, 2, 3, 5, slots.most + 1))
    return slots.position * runs // slots.count % (slots.random.choice((1, slots.most)) + 1)


@shape(Fills.WORD)
def palindromes(slots: Slots) -> Numbers:
    """Words that read the same backward, perhaps but for a letter or two at one end."""
    letters = slots.array(slots.random.choice((two_letters, any_letters))(slots))
    start, end = slots.random.choice(((0, 0), (0, 0), (1, 0), (0, 1), (2, 0)))
    mirror = slots.count - 1 - end + start - slots.position
    source = np.where((start <= mirror) & (mirror < slots.position), mirror, slots.position)
    return letters[np.arange(len(slots)) - slots.position + source]


@shape(Fills.WORD)
def fibonacci(slots: Slots) -> Numbers:
    """The Fibonacci word abaababa…, with the most borders and repeats."""
    golden = (1 + 5**0.5) / 2
    steps = np.floor((slots.position + 2) / golden) - np.floor((slots.position + 1) / golden)
    return _spelled(slots, steps == 0)


@shape(Fills.WORD)
def abacaba(slots: Slots) -> Numbers:
    """Palindromes within palindromes."""
    return np.bitwise_count((slots.position + 1) ^ slots.position).astype(int) - 1


@shape(Fills.WORD)
def thue_morse(slots: Slots) -> Numbers:
    """The Thue–Morse word abbabaab…, and its opposite in every other word."""
    return _spelled(slots, (np.bitwise_count(slots.position) + slots.lists) % 2 == 1)


@shape(Fills.WORD, worst=True)
def against_hash_mod_2_64(slots: Slots) -> Numbers:
    """Different pieces that collide under every polynomial hash modulo 2^64, or 2^32."""
    block = max((each for each in _COLLIDING if each <= slots.count.max()), default=_COLLIDING[0])
    spare = slots.count % block * (slots.count > block)
    if slots.random.random() < 0.5:
        spare = np.maximum(slots.count - block, 0)
    # One block may be the opposite of itself read backward, and then passes for a palindrome.
    at = slots.position - spare * slots.random.choice((0, 1, 2, 2)) // 2
    inside = (at >= 0) & (at < slots.count - spare)
    blocks = slots.rng.integers(2, size=len(slots) // block + 2)
    blocks[:2] = 0, 1
    opposite = blocks[np.maximum(at, 0) // block] + slots.lists + slots.random.getrandbits(1)
    return (inside & ((np.bitwise_count(at % block) + opposite) % 2 == 1)).astype(int)


def _spelled(slots: Slots, second: Numbers) -> Numbers:
    """Spells a mask with the first two letters, or now and then the first and the last."""
    letters = [0, slots.random.choice((1, 1, slots.most))]
    slots.random.shuffle(letters)
    return np.where(second, letters[1], letters[0])
