import tomllib
from functools import cache
from pathlib import Path

from generators.chance import seeded
from generators.formats.codec.writing import write_input
from generators.formats.drawing.families import families_of
from generators.formats.drawing.inputs import draw_input
from generators.formats.roles import Roles
from generators.formats.syntax.parsing import parse_format

FORMATS = tomllib.loads(Path(__file__).with_name("samples.toml").read_text(encoding="utf-8"))
ARRAY = "n\na[n]\nwhere\n1 <= n <= 2e5\n1 <= a <= 1e9"
TREE = "n\nrepeat n - 1:\n  u v\nwhere\n1 <= n <= 2e5\n1 <= u, v <= n\ntree(u, v)"
GRAPH = (
    "n m\nrepeat m:\n  u v w\nwhere\n2 <= n <= 1e5\n1 <= m <= 2e5\n1 <= u, v <= n\n1 <= w <= 1e9"
)
WORD = FORMATS["one word"]


@cache
def roles_of(text):
    return Roles(parse_format(text))


def drawn(text, family, size, seed=0):
    roles = roles_of(text)
    values = draw_input(roles, families_of(roles)[family], size, seeded(seed))
    return write_input(roles.format, values).decode()


def numbers(text):
    return [list(map(int, line.split())) for line in text.splitlines()]
