"""Read one column of text as numbers or as categories, and say what was decided on the way."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..arrays import Bools, Floats
from ..messages import Message
from ..table import UNKNOWN, Column, Kind
from . import spelling
from .numbers import Numbers, matches, read_numbers
from .sheet import Choices, DecimalMark, Decision

YES_OR_NO = {True: Message("Yes"), False: Message("No")}
MOST_CODES = 10
"""More different whole numbers than this are taken to be quantities."""
_EXAMPLES = 5


class ColumnReading:
    """Works on the column's distinct texts, so a long column of few values costs little."""

    def __init__(
        self,
        name: str,
        cells: pa.Array,
        choices: Choices,
        usual_decimal: DecimalMark | None,
        is_target: bool,
    ) -> None:
        self.name, self.choices, self.is_target = name, choices, is_target
        self.decisions: list[Decision] = []
        self.notes: list[Message] = []
        self.stray_rows = np.zeros(0, np.intp)
        """In a column of numbers: the rows that hold something else."""

        encoded = pc.utf8_trim(cells, spelling.SPACES).dictionary_encode()
        self._texts, self._text_of_row = encoded.dictionary, encoded.indices.to_numpy()
        self._counts = np.bincount(self._text_of_row, minlength=len(self._texts))
        self._blank = self._are("")
        self._marked = self._are(spelling.ALWAYS_UNKNOWN)
        self._not_available = self._are(spelling.NOT_AVAILABLE)
        self._dashed = self._are(spelling.DASHES)
        if self._dashed.any() and self._are(spelling.PLUS).any():
            self._dashed[:] = False

        self._filled = ~(self._blank | self._marked | self._dashed | self._not_available)
        numbers = read_numbers(
            self._texts.filter(self._filled), choices.decimal or usual_decimal or "."
        )
        self._values = np.full(len(self._texts), np.nan)
        self._values[self._filled] = numbers.values
        if self._kind() == "number":
            self.column = self._as_numbers(numbers, usual_decimal)
        else:
            self.column = self._as_categories()

    @property
    def numbers(self) -> Floats:
        """Each row's number, or NaN, whatever the column's kind."""
        return self._values[self._text_of_row]

    def decide(
        self,
        choice: str,
        likely: Any,
        message: Message,
        options: dict[Any, Message] = YES_OR_NO,
        ask: bool = False,
        error: Message | None = None,
    ) -> Any:
        chosen = getattr(self.choices, choice)
        value, is_open = (likely, ask) if chosen is None else (chosen, False)
        self.decisions.append(Decision(choice, message, value, options, is_open, error))
        return value

    def _kind(self) -> Kind:
        if self.choices.kind:
            return self.choices.kind
        is_number = ~np.isnan(self._values)
        distinct = np.unique(self._values[is_number])
        numeric = self._counts[is_number].sum()
        strays = self._counts[self._filled & ~is_number].sum()
        if strays:
            one_slip = strays == 1 and distinct.size >= 3
            mostly_numbers = numeric > strays and distinct.size > MOST_CODES
            return self._ask_about_strays() if one_slip or mostly_numbers else "category"
        if not numeric or self._are("0[0-9]{2,}|[0-9]{16,}").any():
            return "category"  # 007 is a code, and so is anything too long to be held exactly.

        are_few_and_whole = distinct.size <= MOST_CODES and bool((distinct % 1 == 0).all())
        may_be_codes = are_few_and_whole and distinct.size < numeric
        are_small = are_few_and_whole and distinct[0] >= -1 and distinct[-1] <= 3
        if self.is_target:
            return "category" if are_small else self._ask_about_target(may_be_codes)
        if may_be_codes and distinct.size >= 3:
            return self._ask_about_codes("category" if are_small else "number", distinct)
        return "category" if are_small and distinct.size == 2 else "number"

    def _ask_about_strays(self) -> Any:
        stray = self._filled & np.isnan(self._values)
        row = int(stray[self._text_of_row].argmax())
        fields = {"column": self.name, "row": row + 1, "value": self._examples(stray, 1)}
        message = Message("“{column}” holds numbers, but row {row} has “{value}”.", **fields)
        error = Message(
            "“{column}” holds numbers, but row {row} has “{value}”. "
            "Correct it, or say whether the column is a number or a category.",
            **fields,
        )
        options = {
            "number": Message("Numbers; the rest is unknown"),
            "category": Message("Categories"),
        }
        return self.decide("kind", "number", message, options, ask=True, error=error)

    def _ask_about_target(self, may_be_codes: bool) -> Any:
        message = Message(
            "The target “{column}” holds numbers. What is to be predicted?", column=self.name
        )
        options = {"number": Message("A quantity (regression)"), "category": Message("Classes")}
        return self.decide("kind", "category" if may_be_codes else "number", message, options, True)

    def _ask_about_codes(self, likely: Kind, distinct: Floats) -> Any:
        message = Message(
            "“{column}” holds {values}. Are these codes or quantities?",
            column=self.name,
            values=", ".join(f"{value:.15g}" for value in distinct),
        )
        options = {
            "category": Message("Codes: a branch for each"),
            "number": Message("Quantities: cut at a threshold"),
        }
        return self.decide("kind", likely, message, options, ask=True)

    def _as_numbers(self, numbers: Numbers, usual_decimal: DecimalMark | None) -> Column:
        if numbers.is_ambiguous and (usual_decimal != "." or not numbers.is_plain):
            self._ask_about_decimal(numbers, usual_decimal)
        elif not numbers.is_plain:
            odd = ~np.isnan(self._values) & ~self._are("-?[0-9]+")
            message = Message(
                "In “{column}”, cells such as “{value}” are read as numbers: {number}.",
                column=self.name,
                value=self._examples(odd, 1),
                number=f"{self._values[odd.argmax()]:.15g}",
            )
            self.decide(
                "kind", "number", message, {"number": Message("Yes"), "category": Message("No")}
            )
        self.stray_rows = np.flatnonzero((self._filled & np.isnan(self._values))[self._text_of_row])
        if self.stray_rows.size:
            self.notes.append(
                Message(
                    "In “{column}”, these rows hold no number and count as unknown: {rows}.",
                    column=self.name,
                    rows=list_some(self.stray_rows + 1),
                )
            )
        values, codes = np.unique(self._values, return_inverse=True)
        codes[np.isnan(self._values)] = UNKNOWN
        codes = codes.astype(np.int32)[self._text_of_row]
        return Column(self.name, "number", values[~np.isnan(values)], codes, numbers.style)

    def _ask_about_decimal(self, numbers: Numbers, usual_decimal: DecimalMark | None) -> None:
        fields = {
            "column": self.name,
            "value": self._examples(self._are(".*[0-9][.,][0-9]{3}.*"), 1),
        }
        message = Message("Which is the decimal mark in “{column}”, as in “{value}”?", **fields)
        error = Message(
            "“{value}” in “{column}” could have a decimal mark or a thousands separator. "
            "Say which mark is the decimal one.",
            **fields,
        )
        options = {".": Message("The point: 1,200.5"), ",": Message("The comma: 1.200,5")}
        self.decide("decimal", numbers.decimal, message, options, usual_decimal is None, error)

    def _as_categories(self) -> Column:
        labels = np.array(self._texts.to_pylist(), object)
        marks = self._marked | self._dashed
        gaps = self._blank | self._dashed
        if gaps.any() and self._filled.any() and self._are(spelling.TICK)[self._filled].all():
            message = Message(
                "In “{column}”, do the cells without “{value}” mean no?",
                column=self.name,
                value=self._examples(self._filled, 1),
            )
            if self.decide("blanks_no", True, message, ask=True):
                labels[gaps], marks = spelling.NO_TICK, self._marked
        if marks.any():
            message = Message(
                "In “{column}”, “{value}” means unknown.",
                column=self.name,
                value=self._examples(marks),
            )
            if self.decide("marks_unknown", True, message):
                labels[marks] = ""
        if self._not_available.any() and self._means_unknown():
            labels[self._not_available] = ""
        labels = self._merge_spellings(labels)
        if self._filled.any() and all(map(spelling.DATE.match, labels[self._filled])):
            self.notes.append(
                Message("The dates in “{column}” are read as categories.", column=self.name)
            )
        labels[labels == ""] = None
        merged = Column.of(self.name, "category", labels)
        return replace(merged, codes=merged.codes[self._text_of_row])

    def _means_unknown(self) -> Any:
        message = Message(
            "In “{column}”, does “{value}” mean unknown?",
            column=self.name,
            value=self._examples(self._not_available),
        )
        among_words = bool(np.isnan(self._values[self._filled]).any())
        # Beside EU, NA is likely to be North America.
        codes = self._are("[A-Z]{2,5}") & self._filled & ~self._are("(?i:yes|no|true|false)")
        is_a_code = self._are("NA").any() and codes.any()
        return self.decide("na_unknown", not is_a_code, message, ask=among_words)

    def _merge_spellings(self, labels: NDArray[Any]) -> NDArray[Any]:
        """Give each value its commonest spelling."""
        keys: list[object] = [spelling.same_spelling(label) for label in labels]
        if len(set(keys) - {""}) == 1:  # As in AA, Aa and aa, the case is the meaning.
            keys = [spelling.same_but_for_case(label) for label in labels]
        if self._are("-?(0|[1-9][0-9]{0,14})([.,]0+)?|[０-９]+")[self._filled].all():
            keys = [key if np.isnan(n) else n for key, n in zip(keys, self._values, strict=True)]
        commonest: dict[object, str] = {}
        for text in np.argsort(-self._counts, kind="stable"):
            commonest.setdefault(keys[text], labels[text])
        merged = np.array([commonest[key] for key in keys], object)
        changes = [f"{old} → {new}" for old, new in zip(labels, merged, strict=True) if old != new]
        if not changes:
            return labels
        message = Message(
            "In “{column}”, these spellings are one value: {changes}.",
            column=self.name,
            changes=list_some(changes),
        )
        return merged if self.decide("merge_spellings", True, message) else labels

    def _are(self, pattern: str) -> Bools:
        return matches(self._texts, pattern)

    def _examples(self, texts: Bools, most: int = _EXAMPLES) -> str:
        return " ".join(self._texts.filter(texts)[:most].to_pylist())


def list_some(items: Any) -> str:
    return ", ".join(map(str, items[:_EXAMPLES])) + (", …" if len(items) > _EXAMPLES else "")
