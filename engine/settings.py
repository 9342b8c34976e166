"""Everything about a lesson that is not its table."""

from dataclasses import dataclass, field, replace

from .algorithms import ALGORITHMS, Algorithm, CategoryTests
from .grow import grow
from .reading.understand import Reading
from .steering import Choice
from .steps import Pace
from .table import Table
from .tree import Tree


@dataclass(frozen=True)
class Conventions:
    """The points on which textbooks differ."""

    notation: str = "plain"
    empty_branches: bool = True
    average_gain_filter: bool = True
    zero_gain_stops: bool = False
    gini_tests: CategoryTests = "subsets"
    decimals: int = 3

    def applied_to(self, algorithm: Algorithm) -> Algorithm:
        return replace(
            algorithm,
            title="Gini"
            if algorithm.two_way and self.gini_tests == "multiway"
            else algorithm.title,
            category_tests=self.gini_tests if algorithm.two_way else "multiway",
            empty_branches=self.empty_branches,
            average_gain_filter=algorithm.average_gain_filter and self.average_gain_filter,
            zero_gain_stops=self.zero_gain_stops,
        )


TEXTBOOKS = {
    "plain": Conventions(),
    "quinlan": Conventions("quinlan"),
    "han": Conventions("han"),
    "witten": Conventions("witten", zero_gain_stops=True),
    "zhou": Conventions("zhou", gini_tests="multiway"),
    "lihang": Conventions(
        "lihang",
        empty_branches=False,
        average_gain_filter=False,
        zero_gain_stops=True,
        gini_tests="one against the rest",
    ),
    "information": Conventions("information"),
}


@dataclass(frozen=True)
class Window:
    """How windowing starts: with these row numbers, or else with a random draw."""

    rows: tuple[int, ...] = ()
    size: int | None = None
    seed: int = 1


@dataclass(frozen=True)
class Settings:
    algorithm: str = "id3"
    max_depth: int | None = None
    min_rows: float = 0
    min_gain: float = 0
    pace: Pace = Pace.CANDIDATE
    conventions: Conventions = field(default_factory=Conventions)
    chosen_splits: tuple[Choice, ...] = ()
    window: Window = field(default_factory=Window)

    def grow(self, reading: Reading, table: Table | None = None) -> Tree:
        """On the whole of the reading's table, unless given a part of it."""
        return grow(
            table or reading.table,
            reading.target_name,
            self.conventions.applied_to(ALGORITHMS[self.algorithm]),
            reading.names_with("ignored", "label"),
            self.max_depth,
            self.min_rows,
            self.min_gain,
            self.chosen_splits,
        )
