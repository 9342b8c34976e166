"""Other looks for a picture: labels alone, or left to right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from .layout import place
from .picture import CARD_HEIGHT, LABEL_HEIGHT, Picture, Placed

_BETWEEN_LEVELS = 44


def labels_only(picture: Picture) -> Picture:
    def bare(placed: Placed) -> Placed:
        card = replace(placed.card, shares=(), counts=(), caption="")
        return replace(placed, card=card, y=0.8 * placed.y)

    return replace(_changed(picture, bare), legend=[])


def sideways(picture: Picture, stages: Sequence[Picture]) -> Picture:
    """Laid out with room for the nodes of every stage, so that none moves between them."""
    widest: dict[tuple[float, float], Placed] = {}
    for placed in (placed for stage in stages for placed in stage.cards):
        known = widest.setdefault((placed.y, placed.x), placed)
        widest[placed.y, placed.x] = max(known, placed, key=lambda each: each.card.room)
    spots = sorted(widest)
    number_of = {spot: number for number, spot in enumerate(spots)}
    parents = [
        number_of[p.y, p.x] if (p := widest[spot].parent) else number_of[spot] for spot in spots
    ]
    middles = place([CARD_HEIGHT + LABEL_HEIGHT] * len(spots), parents)
    levels = {y: max(widest[s].card.room for s in spots if s[0] == y) for y, _ in spots}
    starts = accumulate((room + _BETWEEN_LEVELS for room in levels.values()), initial=0.0)
    left_of = dict(zip(levels, starts, strict=False))

    def turned(placed: Placed) -> Placed:
        x = left_of[placed.y] + placed.card.room / 2
        return replace(placed, x=x, y=middles[number_of[placed.y, placed.x]])

    return replace(_changed(picture, turned), is_sideways=True)


def _changed(picture: Picture, change: Callable[[Placed], Placed]) -> Picture:
    new: dict[tuple[float, float], Placed] = {}
    for placed in picture.cards:
        parent = placed.parent and new[placed.parent.x, placed.parent.y]
        new[placed.x, placed.y] = replace(change(placed), parent=parent)
    return replace(picture, cards=list(new.values()))
