import pytest

from crescent_site.static_files import without_comments


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("js", "/** Why. */\nlet a = 1 // one\n\n  let b = /** @type {B} */ (c);", "let a = 1\nlet b = (c);"),
        (
            "js",
            "a = `\n  // kept\n  ${b ? `/* kept */` : ''}`; /* gone */",
            "a = `\n  // kept\n  ${b ? `/* kept */` : ''}`;",
        ),
        (
            "js",
            "a = '/* kept */'.split(/\\/*  [/]/); b = c / d; // e / f",
            "a = '/* kept */'.split(/\\/*  [/]/); b = c / d;",
        ),
        (
            "css",
            '/* Why. */\n.a {\n  & :is(b) { content: "/*  kept */"; }\n}',
            '.a {\n& :is(b) { content: "/*  kept */"; }\n}',
        ),
    ],
)
def test_only_comments_and_indentation_go(language, source, expected):
    assert without_comments(source, language) == expected
