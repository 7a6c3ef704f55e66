"""The one error that bad input raises."""

from typing import Self


class InputError(ValueError):
    """Something that the user gave cannot be used. The message is one line: the input, then the cause."""

    id: str | None = None  # of the document that failed, where it has one

    def __init__(self, source: object, cause: object) -> None:
        super().__init__(str(source), " ".join(str(cause).split()))

    def about(self, id: str) -> Self:
        self.id = id
        return self

    @property
    def cause(self) -> str:
        return str(self.args[1])

    def __str__(self) -> str:
        return f"{self.args[0]}: {self.cause}"
