import pytest

from pipeline.model.errors import UserError
from pipeline.model.verdict import Verdict
from pipeline.programs.languages import load_languages
from pipeline.programs.source import Source
from pipeline.programs.submissions.declarations import Declared, declared


def declared_in(text, encoding="utf-8"):
    return declared(Source(load_languages()["python"], {"sol": text.encode(encoding)}, "sol"))


@pytest.mark.parametrize(
    "comment", ["# {}", "//{}", "/* {} */", " * {}", "-- {}", "(* {} *)", '"""{}"""', "; {} \r"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_declarations_are_read_in_any_comment(comment, encoding):
    lines = map(comment.format, ["hardcase: expect RE, wa", "hardcase: sizes 1..4"])
    found = declared_in("\n".join(lines), encoding)
    assert found == Declared(frozenset({Verdict.RE, Verdict.WA}), range(1, 5))


def test_only_comments_in_the_first_thirty_lines_declare():
    assert declared_in("\n" * 29 + "# hardcase: sizes 3").sizes == range(3, 4)
    assert declared_in("\n" * 30 + "# hardcase: sizes 3") == Declared()
    assert declared_in('print("hardcase: expect WA")') == Declared()


def test_prose_about_hardcase_declares_nothing():
    assert declared_in("# hardcase: the tool that grades this") == Declared()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("expect", "name the verdicts"),
        ("expect TL", "did you mean 'TLE'"),
        ("expect JE", "no verdict to expect"),
        ("expects WA", "did you mean 'expect'"),
        ("sizes 4..1", "no range of sizes"),
        ("sizes small", "no range of sizes"),
    ],
)
def test_a_malformed_declaration_is_refused_with_its_line(text, complaint):
    with pytest.raises(UserError, match=f"sol: line 2: .*{complaint}"):
        declared_in(f"\n# hardcase: {text}")
