"""What a student is asked at a node, and how each kind of answer is marked."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from ..arrays import ties_for_best
from ..evidence import Candidate, Evidence
from ..groups import Group, Trial
from ..table import Column
from .arithmetic import Hand, Measure, Mistake, careful_hands
from .typed import Typed, readings

_LAST_DIGIT = 0.0015
"""A third decimal may be off by one, as when it is cut rather than rounded."""
_NEVER_RIGHT = 0.015
_CLOSE = 0.03


class Outcome(Enum):
    RIGHT = auto()
    CLOSE = auto()
    WRONG = auto()
    UNREADABLE = auto()


@dataclass(frozen=True)
class Mark:
    outcome: Outcome
    mistakes: tuple[Mistake, ...] = ()
    """Those that would explain a wrong figure."""
    option: int | None = None
    """What was picked, where there was something to pick."""


@dataclass(frozen=True, eq=False)
class Figure:
    """Work out a number."""

    name: str
    evidence: Evidence
    measure: Measure
    root: Group
    trial: Trial | None = None

    @property
    def exact(self) -> float:
        if not self.trial:
            group = self.evidence.group
            return group.mean if self.measure == Measure.MEAN else group.impurity
        return float(getattr(self.trial, self.measure))

    @property
    def answer(self) -> str:
        return repr(self.exact)

    def mark(self, text: str) -> Mark:
        unit = self.evidence.task.target.style.suffix if self.measure == Measure.MEAN else ""
        if not (typed := readings(text, unit)):
            return Mark(Outcome.UNREADABLE)
        if any(map(self._is_right, typed)):
            return Mark(Outcome.RIGHT)
        mistakes = self._mistakes_behind(typed)
        is_close = min(abs(each.value - self.exact) for each in typed) < _CLOSE * self._scale
        return Mark(Outcome.CLOSE if is_close and not mistakes else Outcome.WRONG, mistakes)

    def _is_right(self, typed: Typed) -> bool:
        """It lies among the results of rounding to two decimals or more on the way."""
        if self.evidence.task.is_regression and math.isclose(typed.value, self.exact, rel_tol=1e-3):
            return True
        results, leeway = self._right_results, self._leeway(typed)
        is_among = min(results) - leeway <= typed.value <= max(results) + leeway
        return is_among and abs(typed.value - self.exact) < _NEVER_RIGHT * self._scale

    def _mistakes_behind(self, typed: list[Typed]) -> tuple[Mistake, ...]:
        return tuple(
            mistake
            for mistake, results in self._wrong_results.items()
            if any(abs(t.value - result) <= self._leeway(t) for t in typed for result in results)
        )

    @cached_property
    def _right_results(self) -> list[float]:
        return self._results(None, 2) + self._results(None, 3)

    @cached_property
    def _wrong_results(self) -> dict[Mistake, list[float]]:
        """For each mistake that makes a difference to this figure."""
        task = self.evidence.task
        flawless = self._by(Hand(task))
        telling = (m for m in Mistake if not math.isclose(self._by(Hand(task, m)), flawless))
        return {mistake: self._results(mistake, 3) for mistake in telling}

    def _results(self, mistake: Mistake | None, decimals: int) -> list[float]:
        task = self.evidence.task
        return list(map(self._by, careful_hands(task, mistake, decimals + task.extra_decimals)))

    def _by(self, hand: Hand) -> float:
        return hand.work_out(self.measure, self.evidence.group, self.trial, self.root)

    def _leeway(self, typed: Typed) -> float:
        """Two decimals stand for all that rounds to them. Fewer do not: 0.2 is read as 0.20."""
        is_short = typed.decimals is not None and 10.0**-typed.decimals > 0.005 * self._scale
        return (0.005 + 1e-9 if is_short else _LAST_DIGIT) * self._scale

    @property
    def _scale(self) -> float:
        return 10.0**-self.evidence.task.extra_decimals


@dataclass(frozen=True, eq=False)
class Cut:
    """Find a number's best threshold. Any that makes the same groups is as good."""

    name: str
    evidence: Evidence
    candidate: Candidate

    @property
    def answer(self) -> str:
        return repr(self.candidate.best_trial.test.threshold)

    def mark(self, text: str) -> Mark:
        column = self.candidate.column
        codes = column.codes[self.evidence.rows.row]
        values = column.values[np.unique(codes[codes >= 0])]
        cuts = [
            int(values.searchsorted(typed.value, "left" if typed.is_below else "right")) - 1
            for typed in readings(text, column.style.suffix)
        ]
        if best := [cut for cut in cuts if cut in self.candidate.best_options]:
            return Mark(Outcome.RIGHT, option=best[0])
        possible = (cut for cut in cuts if 0 <= cut < self.candidate.gains.size)
        return Mark(Outcome.WRONG if cuts else Outcome.UNREADABLE, option=next(possible, None))


@dataclass(frozen=True, eq=False)
class Pick(ABC):
    """Pick one of several things, by its place among them."""

    name: str
    evidence: Evidence

    @property
    @abstractmethod
    def right(self) -> list[int]:
        """All that tie for best."""

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    def answer(self) -> str:
        return str(self.right[0])

    def mark(self, text: str) -> Mark:
        if text not in map(str, range(self.count)):
            return Mark(Outcome.UNREADABLE)
        return Mark(Outcome.RIGHT if int(text) in self.right else Outcome.WRONG, option=int(text))


@dataclass(frozen=True, eq=False)
class Grouping(Pick):
    """The best way to part a category's values in two."""

    candidate: Candidate

    @property
    def right(self) -> list[int]:
        return self.candidate.best_options

    @property
    def count(self) -> int:
        return self.candidate.gains.size


@dataclass(frozen=True, eq=False)
class Split(Pick):
    """The winning attribute."""

    trials: list[Trial]
    """With the student's own cuts: of two that tie on gain, one may have the better ratio."""

    @property
    def right(self) -> list[int]:
        merits = np.array([trial.merit for trial in self.trials]) / self.evidence.gain_unit
        competes = [candidate.competes for candidate in self.evidence.candidates]
        return np.flatnonzero(ties_for_best(np.where(competes, merits, -np.inf))).tolist()

    @property
    def count(self) -> int:
        return len(self.trials)


@dataclass(frozen=True, eq=False)
class Label(Pick):
    """A leaf's class."""

    @property
    def right(self) -> list[int]:
        return self.evidence.tied_classes.tolist()

    @property
    def count(self) -> int:
        return self.evidence.task.class_count


Question = Figure | Cut | Grouping | Split | Label


def column_of(question: Question) -> Column | None:
    """The attribute that it is about, if it is about one."""
    if isinstance(question, Cut | Grouping):
        return question.candidate.column
    return question.trial.test.column if isinstance(question, Figure) and question.trial else None
