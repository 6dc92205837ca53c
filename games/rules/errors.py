"""What the rules refuse. An error's argument is a `Phrase`, so the site can say it in any language."""


class RulesError(ValueError):
    """Base of every refusal."""


class NotationError(RulesError):
    """The text is not a move, position, deal number, rule set or record at all."""


class IllegalMoveError(RulesError):
    """The move is well formed, but this position does not allow it."""


class Phrase(str):
    """English words that keep their template and values, for translation by code that knows Django.

    A value is plain text, a whole number, or another phrase.
    """

    template: str
    values: dict[str, str | int]

    def __new__(cls, template: str, /, **values: str | int) -> "Phrase":
        shown = {name: f"{value:,}" if isinstance(value, int) else value for name, value in values.items()}
        phrase = super().__new__(cls, template % shown if values else template)
        phrase.template, phrase.values = template, values
        return phrase


def quoted(text: str, limit: int = 24) -> str:
    """Someone's input, made short and printable enough for a one-line message."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'
