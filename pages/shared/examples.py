"""The example tables, from datasets/catalogue.toml."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine import Reading, read_sheet

_FOLDER = Path(__file__).parents[2] / "datasets"
FIRST_EXAMPLE = {"en": "weather", "zh": "weather_zh"}


@dataclass(frozen=True)
class Example:
    id: str
    target: str
    algorithm: str
    title: dict[str, str]
    source: dict[str, str]
    teaches: dict[str, str]
    label: str | None = None

    @cached_property
    def reading(self) -> Reading:
        sheet = read_sheet((_FOLDER / f"{self.id}.csv").read_bytes(), f"{self.id}.csv")
        sheet = sheet.choose(sheet.names.index(self.target), role="target")
        if self.label:
            sheet = sheet.choose(sheet.names.index(self.label), role="label")
        return Reading(Reading(sheet).settled(questions_too=True))


EXAMPLES = {
    name: Example(name, **entry)
    for name, entry in tomllib.loads((_FOLDER / "catalogue.toml").read_text("utf-8")).items()
}
