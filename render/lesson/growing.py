"""A frame for every step of a walk over a tree."""

from dataclasses import replace

from engine import Evidence, Pace, Phase, Step, Tree, Trial, Walk

from ..frame import Frame
from ..labels import way_to
from ..tree.picture import Picture
from ..tree.scene import Detail, Scene
from ..words import Words
from . import sentences
from .options import options_block
from .pseudocode import code_block
from .rows import rows_block
from .scores import final_scores, scores_so_far
from .style import Style
from .working import node_working, trial_working

_CONDITIONS_SHOWN = 3


class Lesson:
    def __init__(
        self,
        tree: Tree,
        words: Words,
        pace: Pace = Pace.CANDIDATE,
        row_labels: str | None = None,
        about: tuple[str, ...] = (),
    ) -> None:
        self.about = about
        self.tree = tree
        self.walk = Walk(tree, pace)
        self.style = Style(tree.task, words, tree.task.table[row_labels] if row_labels else None)
        self.scene = Scene(self.walk, self.style)

    def __len__(self) -> int:
        return len(self.walk)

    def frame(self, number: int, option: int | None = None) -> Frame:
        """`option` picks a cut or grouping other than the best, where a candidate is tried."""
        step, style = self.walk[number], self.style
        if step.phase == Phase.END:
            sentence = sentences.finish(style, self.tree)
            return Frame(
                step.name, [style.task.algorithm.title], sentence, self.scene.picture(step)
            )

        evidence = self.walk.evidence(step.node)
        trial = self._trial(step, option)
        frame = Frame(
            step.name,
            self._context(evidence),
            sentence=(),
            picture=self.scene.picture(step, trial),
            rows=rows_block(style, evidence, trial),
            code=code_block(style, evidence, step.phase),
            about=() if number else self.about,
        )
        if step.phase == Phase.ROWS:
            working = node_working(style, evidence.group)
            return replace(frame, sentence=sentences.rows_arrive(style, evidence), formula=working)
        if step.phase == Phase.TRY and trial:
            candidate = evidence.candidates[step.candidate]
            shown = candidate.best if option is None else option
            return replace(
                frame,
                sentence=sentences.try_candidate(style, candidate, trial, shown == candidate.best),
                options=options_block(style, candidate, shown),
                formula=trial_working(style, trial),
                scores=scores_so_far(style, evidence, step.candidate),
            )
        scores = final_scores(style, evidence) if evidence.candidates else None
        if step.phase == Phase.COMPARE:
            return replace(frame, sentence=sentences.compare(style, evidence), scores=scores)
        if step.phase == Phase.LEAF:
            working = node_working(style, evidence.group) if evidence.rows else []
            return replace(
                frame, sentence=sentences.leaf(style, evidence), formula=working, scores=scores
            )
        if self.walk.pace == Pace.NODE and trial:  # The node's one step must say why, too.
            sentence, working = sentences.compare(style, evidence), trial_working(style, trial)
            return replace(frame, sentence=sentence, formula=working, scores=scores)
        return replace(frame, sentence=sentences.split(style, evidence), scores=scores)

    def picture(self, number: int, detail: Detail) -> Picture:
        step = self.walk[number]
        trial = None if step.phase == Phase.END else self._trial(step, None)
        return Scene(self.walk, self.style, detail).picture(step, trial)

    def _trial(self, step: Step, option: int | None) -> Trial | None:
        evidence = self.walk.evidence(step.node)
        if step.phase == Phase.TRY:
            candidate = evidence.candidates[step.candidate]
            return candidate.best_trial if option is None else candidate.trial(option)
        return evidence.winner.best_trial if step.phase in (Phase.COMPARE, Phase.SPLIT) else None

    def _context(self, evidence: Evidence) -> list[str]:
        style, below_root = self.style, evidence.node.lineage[1:]
        path = ["⋯"] * (len(below_root) > _CONDITIONS_SHOWN)
        path += map(way_to, below_root[-_CONDITIONS_SHOWN:])
        context = [
            style.task.algorithm.title,
            " › ".join(path) or style.words.say("root"),
            style.row_count(evidence.group),
        ]
        if evidence.rows:
            context.append(f"{style.impurity_name} {style.figure(evidence.group.impurity)}")
        return context
