"""What the engine has to tell a user, in a form that can be translated later."""


class Message:
    """An English sentence with named gaps, and what goes in them."""

    def __init__(self, template: str, **fields: object) -> None:
        self.template = template
        self.fields = fields

    def __str__(self) -> str:
        return self.template.format(**self.fields)


class TableError(Message, ValueError):
    """A table cannot be read or used. The message names the cause."""
