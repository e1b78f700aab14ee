"""The solvers to run on a package, each with what the package expects of it."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from pipeline.files.names import readable
from pipeline.layouts.icpc.domjudge import VERDICT_WORDS, expected_results, expected_score
from pipeline.layouts.icpc.expectations import PARTIAL, Claims, SubmissionRules
from pipeline.layouts.icpc.layout import DOMJUDGE_INI
from pipeline.layouts.icpc.programs import Programs, Unsupported
from pipeline.model.errors import UserError, cannot_read, suggest
from pipeline.problems.loaded import ReadSolvers
from pipeline.problems.program import ProblemProgram
from pipeline.programs.languages import language_of
from pipeline.programs.source import NotAProgram, Source
from pipeline.programs.submission import Submission

_QUICKEST_FIRST = ("cpp", "c", "python")


def packaged(programs: Programs, rules: SubmissionRules) -> list[Submission]:
    """The submissions of which anything is expected, named by their paths below submissions/."""
    layout = programs.layout
    names, found = [], []
    for name, path in _candidates(programs, rules):
        names.append(name)
        claims = _claims(name, path, programs, rules)
        if claims.expectations:
            read = partial(programs.submission, path, claims.language, claims.entry)
            found.append(_submission(name, read, claims))
        else:
            layout.note(path, "is not run: nothing says which verdicts it should get")
    layout.note_repeated(rules.table)
    for pattern in rules.unused_patterns(names):
        layout.note(rules.table.path, f"has '{pattern}', which matches no submission")
    return found


def _candidates(programs: Programs, rules: SubmissionRules) -> Iterator[tuple[str, Path]]:
    """Names and paths. A file in no folder counts only if a comment in it gives its verdicts."""
    layout = programs.layout
    top = layout.root / "submissions"
    if not top.exists() and (layout.root / DOMJUDGE_INI).exists():
        for path in layout.children(layout.root):
            if path.is_file() and language_of(path, programs.languages) and _tagged(path, programs):
                yield path.name, path
    for path in programs.within(top):
        if path.name == PARTIAL and not rules.scoring:
            layout.note(path, "is not run: it needs `type: scoring` in problem.yaml")
        elif path.is_dir():
            yield from ((f"{path.name}/{each.name}", each) for each in programs.within(path))
        elif _tagged(path, programs):
            yield path.name, path
        else:
            layout.note(path, "is not run: it lies in no folder, such as submissions/accepted")


def _claims(name: str, path: Path, programs: Programs, rules: SubmissionRules) -> Claims:
    claims = rules.claims(name, _tagged(path, programs))
    score = expected_score(programs.files_of(path)) if rules.scoring else None
    if score is None or not rules.has_secret_tests:
        return claims
    return replace(claims, points=(score, score))


def read_solvers(
    programs: Programs, rules: SubmissionRules, read: ReadSolvers, argument: str
) -> list[Submission]:
    """What a SOLVER argument names, with the package's included files, limits and claims."""
    path, top = Path(argument), programs.layout.root.resolve() / "submissions"
    own = path.exists() and path.resolve().is_relative_to(top)
    try:
        if own or (path.is_file() and path.suffix.lower() != ".zip"):
            return list(_chosen([path], programs, rules))
        return [_admitted(each, programs) for each in read(argument)]
    except OSError as error:
        raise cannot_read(error.filename or path, error) from None


def _chosen(
    paths: Sequence[Path], programs: Programs, rules: SubmissionRules
) -> Iterator[Submission]:
    """The user's own solvers. In submissions/, one keeps its claims and a folder is opened."""
    top = (programs.layout.root / "submissions").resolve()
    for path in paths:
        if not os.path.exists(path):
            raise UserError(f"{path}: no such file or folder")
        place = path.parent.resolve() / path.name if path.is_file() else path.resolve()
        parts = place.relative_to(top).parts if place.is_relative_to(top) else None
        if parts is None or len(parts) > 2 or (len(parts) == 1 and path.is_file()):
            read = partial(programs.outside_submission, path)
            yield _submission(readable(str(path)), read, Claims())
            continue
        inside = programs.layout.root.joinpath("submissions", *parts)
        if len(parts) < 2:
            below = [path / child.name for child in programs.within(inside)]
            yield from _chosen(below, programs, rules)
        else:
            claims = _claims("/".join(parts), inside, programs, rules)
            read = partial(programs.submission, inside, claims.language, claims.entry)
            yield _submission(readable(str(path)), read, claims)


def _admitted(submission: Submission, programs: Programs) -> Submission:
    """One that was read elsewhere, with the package's included files and under its limits."""
    if submission.source is None:
        return submission
    try:
        return replace(submission, source=programs.outside_submission(submission.source))
    except NotAProgram as error:
        return replace(submission, source=None, unreadable=str(error))


def reference_among(
    submissions: Sequence[Submission], rules: SubmissionRules
) -> ProblemProgram | None:
    """The model solution, or else the accepted submission in the quickest language."""

    def rank(each: Submission) -> tuple[bool, int]:
        slowness = (*_QUICKEST_FIRST, each.language).index(each.language)
        return not rules.claims(each.name).model, slowness

    accepted = [each for each in submissions if each.name.startswith("accepted/")]
    ranked = [(each.name, each.source) for each in sorted(accepted, key=rank) if each.source]
    if not ranked:
        return None
    (name, source), *others = ranked
    alike = tuple(each for _, each in others if each.language == source.language)
    return ProblemProgram(f"the reference {name}", source, understudies=alike)


def _tagged(path: Path, programs: Programs) -> frozenset[str]:
    verdicts, unknown = expected_results(programs.files_of(path))
    for word in unknown:
        # Beside a verdict, a word that resembles none is the rest of the comment.
        if not verdicts or get_close_matches(word, VERDICT_WORDS, cutoff=0.8):
            raise UserError(f"{path}: '{word}' is no verdict; {suggest(word, VERDICT_WORDS)}")
    return verdicts


def _submission(name: str, read: Callable[[], Source], claims: Claims) -> Submission:
    try:
        return Submission(name, read(), claims.expectations, claims.points)
    except Unsupported as error:
        return Submission(name, None, claims.expectations, claims.points, unsupported=str(error))
    except NotAProgram as error:
        return Submission(name, None, claims.expectations, claims.points, unreadable=str(error))
