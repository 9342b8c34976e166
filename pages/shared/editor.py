"""The table editor, and the small tree beside it. See web/editor.js."""

from typing import Any

import streamlit as st

from engine import UNKNOWN, Reading, Sheet, TableError, editing
from render import player
from render.lesson.growing import Lesson
from render.tree.scene import THUMBNAIL

from .session import tree_of
from .widgets import component, web_files
from .work import Work

_editor = component(
    "editor",
    html="<div class='grid'></div>",
    css=web_files("editor.css"),
    js=web_files("grid.js", "editor.js"),
)
_thumbnail = component(
    "thumbnail",
    html="<figure class='ts thumbnail'></figure>",
    css=player.TREE_CSS,
    js=web_files("thumbnail.js"),
)
_CELLS_PER_PAGE = 1500


def editor(work: Work, reading: Reading) -> None:
    """The browser repeats each edit until it is acknowledged, so none is lost between reruns."""
    state, sheet, words = st.session_state, reading.sheet, work.words
    size = max(5, min(100, _CELLS_PER_PAGE // len(sheet.columns)))
    first = min(state.get("first_row", 0), len(sheet) - 1) // size * size
    rows = slice(first, first + size)
    _editor(
        data={
            "session": work.is_restored and state.session_id,
            "applied": state.get("applied", 0),
            "first": first,
            "pageSize": size,
            "count": len(sheet),
            "columns": [
                {
                    "name": typed.name,
                    "shownAs": understood.name,
                    "kind": understood.column.kind,
                    "role": role,
                    "cells": typed.cells[rows].to_pylist(),
                    "unknown": (understood.column.codes[rows] == UNKNOWN).tolist(),
                    "strays": [int(r) for r in understood.stray_rows if first <= r < first + size],
                }
                for typed, understood, role in zip(
                    sheet.columns, reading.columns, reading.roles, strict=True
                )
            ],
            "labels": {
                "category": words.say("category"),
                "number": words.say("number"),
                "attribute": words.say("attribute"),
                "target": words.say("target"),
                "ignored": words.say("ignored"),
                "label": words.say("row name"),
                "kind": words.say("Kind"),
                "role": words.say("Role"),
                "name": words.say("Column name"),
                "addRow": words.say("Insert a row above"),
                "deleteRow": words.say("Delete this row"),
                "addColumn": words.say("Add a column"),
                "deleteColumn": words.say("Delete this column"),
                "hint": words.say(
                    "Type in the last line to add a row. You can paste cells from a spreadsheet."
                ),
                "goTo": words.say("Go to row"),
            },
        },
        on_edits_change=lambda: _apply(work, state.editor.edits or []),
    )


def _apply(work: Work, edits: list[dict[str, Any]]) -> None:
    for edit in edits:
        if edit["n"] <= st.session_state.get("applied", 0):
            continue
        st.session_state.applied = edit["n"]
        if edit["do"] == "show":
            st.session_state.first_row = max(0, edit["row"])
        elif edit["do"] == "undo":
            work.undo()
        else:
            try:
                work.edit(_edited(work.table.sheet, edit), undoable=not edit.get("continues"))
            except TableError as error:
                work.problem = error


def _edited(sheet: Sheet, edit: dict[str, Any]) -> Sheet:
    row, column = edit.get("row", 0), edit.get("column", 0)
    match edit["do"]:
        case "write":
            return editing.write_cells(sheet, row, column, edit["lines"])
        case "addRow" if row <= len(sheet):
            return editing.insert_row(sheet, row)
        case "deleteRow" if row < len(sheet):
            return editing.delete_row(sheet, row)
        case "addColumn":
            return editing.insert_column(sheet, column)
        case "deleteColumn":
            return editing.delete_column(sheet, column)
        case "kind" | "role" if column < len(sheet.columns):
            return sheet.choose(column, **{edit["do"]: edit["value"]})
    return sheet


def live_tree(work: Work) -> None:
    words, drawing = work.words, ""
    try:
        tree = tree_of(work)
    except TableError as error:
        caption = words.tell(error)
    else:
        drawing = player.thumbnail(Lesson(tree, words).picture(-1, THUMBNAIL))
        leaves = words.plural("{n} leaf", "{n} leaves", tree.leaf_count)
        caption = f"{tree.task.algorithm.title} · {leaves}"
        if tree.task.is_regression:
            caption += " · " + words.say("regression")
    _thumbnail(data={"drawing": drawing, "caption": caption})
