# hardcase: expect WA
"""Completes each tube on its bottom ball, by swapping in the other two through an empty tube.

Mistake: a colour costs from 8 to 24 moves, which is under 20 only on average.
Exposed by: an input in which the wanted balls keep lying deep, found by climbing on the count.
"""

n = int(input())
tubes = [[ball for ball in map(int, input().split()) if ball] for _ in range(n + 1)]
moves: list[str] = []


def move(source: int, target: int) -> None:
    tubes[target].append(tubes[source].pop())
    moves.append(f"{source + 1} {target + 1}")


def play(script: str, **named: int) -> None:
    """Makes moves such as "ae": from the tube named a to the one named e."""
    for source, target in ((word[0], word[1]) for word in script.split()):
        move(named[source], named[target])


def surface(home: int, spare: int) -> int:
    """Brings a ball that `home` wants to the top of its tube, and returns that tube."""
    colour = tubes[home][0]
    tube = next(tube for tube in range(n + 1) if colour in tubes[tube] and tube != home)
    scripts = ["", "ae ba be ab eb ea", "ae be be ba eb eb ab ea"]
    play(scripts[tubes[tube][::-1].index(colour)], a=home, b=tube, e=spare)
    return tube


spare = min(range(n + 1), key=lambda tube: len(tubes[tube]))
for tube in range(n + 1):
    while tube != spare and len(tubes[tube]) < 3:
        move(spare, tube)
for home, balls in enumerate(tubes):
    if balls and balls[1] != balls[0]:
        play("ae ae ba eb ea", a=home, b=surface(home, spare), e=spare)
    if balls and balls[2] != balls[0]:
        play("ae ba eb", a=home, b=surface(home, spare), e=spare)
print("\n".join([str(len(moves)), *moves]))
