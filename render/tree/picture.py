"""A tree at one moment, as cards in their places."""

from dataclasses import dataclass
from typing import Literal

from ..fonts import text_width

TITLE_SIZE, TEXT_SIZE = 18, 16
CARD_HEIGHT, LABEL_HEIGHT, LEVEL_HEIGHT = 56, 21, 98
GAP = 10
MARK_WIDTH, COUNT_GAP = 15, 7
_PADDING, _NARROWEST = 7, 62

Look = Literal["test", "leaf", "waiting", "trial", "folded"]


@dataclass(frozen=True)
class Card:
    """What one node shows."""

    look: Look
    title: str
    condition: str = ""
    shares: tuple[tuple[int, float], ...] = ()
    """Each class present, with its share of the bar."""
    counts: tuple[tuple[int, str], ...] = ()
    caption: str = ""
    """Beside the counts, or in their place."""
    label: int | None = None
    """A leaf's class."""
    tooltip: str = ""

    @property
    def counts_width(self) -> float:
        texts = [text for _, text in self.counts] + [self.caption] * bool(self.caption)
        return (
            sum(map(text_width, texts))
            + MARK_WIDTH * len(self.counts)
            + COUNT_GAP * (len(texts) - 1)
        )

    @property
    def width(self) -> float:
        content = max(text_width(self.title, TITLE_SIZE), self.counts_width)
        return max(_NARROWEST, content + 2 * _PADDING)

    @property
    def room(self) -> float:
        """The width that it needs with the condition above it."""
        return max(self.width, text_width(self.condition) + 4)


@dataclass(frozen=True)
class Placed:
    card: Card
    x: float
    """The middle."""
    y: float
    """The top."""
    parent: "Placed | None" = None
    step: int | None = None
    """Where a click on it leads."""
    is_current: bool = False
    is_on_path: bool = False


Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


@dataclass(frozen=True)
class Picture:
    cards: list[Placed]
    width: float
    height: float
    """The size of the whole layout, with the nodes that are still to come."""
    legend: list[str]
    """The classes, in order."""

    @property
    def bounds(self) -> Box:
        return _around(self.cards)

    @property
    def focus(self) -> Box:
        """What the view must hold: the current node and the branches below it."""
        near = [c for c in self.cards if c.is_current or (c.parent and c.parent.is_current)]
        return _around(near or self.cards[:1])


def _around(cards: list[Placed]) -> Box:
    return (
        min(placed.x - placed.card.room / 2 for placed in cards),
        min(placed.y - LABEL_HEIGHT * bool(placed.card.condition) for placed in cards),
        max(placed.x + placed.card.room / 2 for placed in cards),
        max(placed.y + CARD_HEIGHT for placed in cards),
    )
