"""Everything about a lesson that is not its table."""

from dataclasses import dataclass

from .grow import grow
from .reading.understand import Reading
from .steps import Pace
from .tree import Tree


@dataclass(frozen=True)
class Settings:
    algorithm: str = "id3"
    max_depth: int | None = None
    min_rows: float = 0
    min_gain: float = 0
    pace: Pace = Pace.CANDIDATE

    def grow(self, reading: Reading) -> Tree:
        ignore = reading.names_with("ignored", "label")
        limits = self.max_depth, self.min_rows, self.min_gain
        return grow(reading.table, reading.target_name, self.algorithm, ignore, *limits)
