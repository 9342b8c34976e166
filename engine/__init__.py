"""Tables, trees and the steps that grow them. Pure: no screen, no disk, no global state.

A glossary, in the order that things happen:

Table      named Columns of categories or numbers (table.py, reading/)
Task       a table, a target to predict, and an Algorithm to do it with (task.py, algorithms.py)
Rows       which row is at which node, with what weight (rows.py)
Level      the rows of all the nodes at one depth (level.py)
Scores     each attribute's best test at each node of a level (scores.py)
Tree       what `grow` makes (grow.py, tree.py)
Evidence   the Candidates at one node, and a Trial of each (evidence.py, groups.py)
Choice     a split chosen by hand (steering.py)
Pruning    the Verdicts that shrink a tree (pruning/)
Model      a tree grown without the held-out rows, and pruned (model.py)
Walk       the Steps of a lesson (steps.py)
"""

from .algorithms import ALGORITHMS, Algorithm, Limits
from .conditions import Condition, Test
from .evidence import Candidate, Evidence
from .groups import Group, Trial
from .grow import grow
from .lesson_file import LessonFile
from .messages import Message, TableError
from .nodes import Stop
from .reading import read_sheet, read_table, read_text
from .reading.sheet import Choices, Decision, Sheet, SheetColumn
from .reading.understand import Reading
from .settings import TEXTBOOKS, Conventions, Holdout, PruningPlan, Settings, Window
from .steering import Choice
from .steps import Pace, Phase, Step, Walk
from .table import UNKNOWN, Column, Table
from .task import Task
from .tree import Node, Rule, Tree

__all__ = [
    "ALGORITHMS",
    "TEXTBOOKS",
    "UNKNOWN",
    "Algorithm",
    "Candidate",
    "Choice",
    "Choices",
    "Column",
    "Condition",
    "Conventions",
    "Decision",
    "Evidence",
    "Group",
    "Holdout",
    "LessonFile",
    "Limits",
    "Message",
    "Node",
    "Pace",
    "Phase",
    "PruningPlan",
    "Reading",
    "Rule",
    "Settings",
    "Sheet",
    "SheetColumn",
    "Step",
    "Stop",
    "Table",
    "TableError",
    "Task",
    "Test",
    "Tree",
    "Trial",
    "Walk",
    "Window",
    "grow",
    "read_sheet",
    "read_table",
    "read_text",
]
