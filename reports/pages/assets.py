"""Templates, styles and scripts. What is slow to make is made once and kept in the cache."""

import functools
import hashlib
import json
import re
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from reports import wording
from reports.atomic import write_atomically
from reports.brief import brief_lines
from reports.names import short_names
from reports.outcomes import TONES, failure_tone, verdict_counts
from reports.pages import changes, links

HERE = Path(__file__).parent

_MARKDOWN = re.compile(r"[\\`*\[\]<>|~&$@#]|:(?=\S)|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.")


class _Bytecode(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes longer than most reports. A faulty cache is only a miss."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def render(template: str, cache: Path, **values: Any) -> bytes:
    return templates(cache).get_template(template).render(values).encode()


@functools.cache
def templates(cache: Path) -> jinja2.Environment:
    """Every value that a template prints is made printable, and in HTML it is escaped too."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE / "templates"),
        bytecode_cache=_Bytecode(str(_folder(cache, "templates", "assets.py", "jinja2"))),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        finalize=_printed,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    names = "clip counted figure listed mebibytes moment number one_line percent seconds times"
    names += " short_commit"
    environment.filters.update({name: getattr(wording, name) for name in names.split()})
    environment.filters.update(markdown=_markdown, code=_markdown_code)
    environment.globals.update(
        static=_static,
        brief_lines=brief_lines,
        chart_bundle=functools.partial(_bundle_for_page, cache),
        tones=TONES,
        failure_tone=failure_tone,
        verdict_counts=verdict_counts,
        short_names=short_names,
        anchor=links.anchor,
        report_of=links.report_of,
        history_of=links.history_of,
        interval_sentence=changes.interval_sentence,
        telling_by_family=changes.telling_by_family,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


def _bundle_for_page(cache: Path, interrupted: bool) -> dict[str, Any] | None:
    """The first bundle takes seconds to make, and someone who has pressed Ctrl-C will not wait."""
    return None if interrupted and not _bundle_path(cache).exists() else chart_bundle(cache)


def _bundle_path(cache: Path) -> Path:
    return _folder(cache, "charts", "charts.py", "altair", "vl-convert-python") / "bundle.json"


@functools.cache
def chart_bundle(cache: Path) -> dict[str, Any]:
    """What `charts.build` makes."""
    path = _bundle_path(cache)
    try:
        bundle = json.loads(path.read_bytes())
    except (OSError, ValueError):
        from reports.pages import charts

        bundle = charts.build()
        with suppress(OSError):
            write_atomically(path, json.dumps(bundle).encode())
    return {"script": Markup(bundle["script"]), "specs": bundle["specs"]}


def _folder(cache: Path, name: str, source: str, *packages: str) -> Path:
    """A place in the cache that changes with one of our files and the packages that it uses."""
    key = (HERE / source).read_bytes() + " ".join(map(version, packages)).encode()
    return cache / "reports" / f"{name}-{hashlib.sha256(key).hexdigest()[:16]}"


def _static(name: str) -> Markup:
    return Markup((HERE / "static" / name).read_text(encoding="utf-8"))


def _printed(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return wording.printable(value)
    return "" if value is None else value


def _markdown(text: str, most: int = 200) -> str:
    """One line that makes no markup, link, mention or table cell."""
    return _MARKDOWN.sub(_markdown_escape, wording.one_line(text, most))


def _markdown_escape(found: re.Match[str]) -> str:
    # GitHub finds mentions and issue numbers after it has undone backslashes.
    return f"\\{found[0]}&#8203;" if found[0] in "@#" else f"\\{found[0]}"


def _markdown_code(text: str) -> str:
    text = wording.clip(wording.printable(text).replace("\n", " "))
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"
