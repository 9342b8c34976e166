"""One user's inputs: table, settings, step and language. Everything else is derived from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

from engine import ALGORITHMS, LessonFile, Message, Reading, Settings, Sheet
from render.words import LANGUAGES, Words

from .examples import EXAMPLES, FIRST_EXAMPLE

_UNDO_STEPS = 50
_UNDO_CELLS = 30_000_000


def new_id() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class OwnTable:
    name: str
    sheet: Sheet
    id: str = field(default_factory=new_id)
    """The same through every edit."""
    revision: str = field(default_factory=new_id)


@dataclass
class Work:
    language: str
    example: str | None = None
    """None while the user's own table is the one in use."""
    own: OwnTable | None = None
    settings: Settings = field(default_factory=Settings)
    step: str = ""
    history: list[tuple[OwnTable | None, str | None]] = field(default_factory=list)
    problem: Message | None = None
    """To be shown once."""
    is_restored: bool = False
    """Nothing may be saved in the browser until what it already holds has been read."""

    @property
    def words(self) -> Words:
        return Words(self.language)

    @property
    def table(self) -> OwnTable:
        """The table in use, be it an example."""
        if self.own and not self.example:
            return self.own
        example = EXAMPLES[self.example or FIRST_EXAMPLE[self.language]]
        return OwnTable(example.title[self.language], example.reading.sheet, example.id, example.id)

    def as_file(self) -> LessonFile:
        return LessonFile(self.table.name, self.table.sheet, self.settings, self.step)

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def open_example(self, example: str | None) -> None:
        """None returns to the user's own table, which an example never replaces."""
        self.example, self.step = example, ""
        algorithm = EXAMPLES[example].algorithm if example else self.settings.algorithm
        self.settings = Settings(algorithm, pace=self.settings.pace)

    def open_table(self, table: OwnTable, settings: Settings, step: str = "") -> None:
        self._remember()
        self.own, self.example, self.settings, self.step = table, None, settings, step

    def edit(self, sheet: Sheet, undoable: bool = True) -> None:
        """Editing an example makes a table of the user's own from it."""
        table = self.table
        if undoable or self.example:
            self._remember()
        self.own = OwnTable(table.name, sheet, new_id() if self.example else table.id)
        self.example = None

    def settle(self, reading: Reading) -> None:
        """Fix the kinds of columns that were typed from nothing, now that they are put to use."""
        settled = reading.settled()
        if [c.choices for c in settled.columns] != [c.choices for c in reading.sheet.columns]:
            self.edit(settled, undoable=False)

    def undo(self) -> None:
        if self.history:
            self.own, self.example = self.history.pop()

    def follow_address(self, address: Mapping[str, str]) -> None:
        if (language := address.get("lang", "")[:2].lower()) in LANGUAGES:
            self.language = language
        example = address.get("example")
        if example in EXAMPLES and example != self.example:
            self.open_example(example)
        elif example and example not in EXAMPLES:
            self.problem = Message("There is no example named “{name}”.", name=example[:60])
        if (algorithm := address.get("algorithm", "").lower().replace(".", "")) in ALGORITHMS:
            self.change(algorithm=algorithm)
        self.step = address.get("step", "" if example else self.step)

    def _remember(self) -> None:
        sheet = self.table.sheet
        room = max(1, min(_UNDO_STEPS, _UNDO_CELLS // (len(sheet) * len(sheet.columns))))
        self.history = [*self.history, (self.own, self.example)][-room:]
