"""Finding a step in a lesson whose steps are few enough to list."""

from collections.abc import Sequence


def numbered(name: str, count: int) -> int | None:
    """The step that a number, counted from 1, stands for."""
    return min(max(int(name[:9]), 1), count) - 1 if name.isascii() and name.isdigit() else None


class NamedSteps:
    names: Sequence[str]

    def __len__(self) -> int:
        return len(self.names)

    def name(self, number: int) -> str:
        return self.names[number]

    def find(self, name: str) -> int:
        return self.names.index(name) if name in self.names else numbered(name, len(self)) or 0
