"""Describe several classes and their machines."""

import numpy as np

from svmstudio.core.arrays import Floats
from svmstudio.core.tasks.multiclass import ClassPair, count_votes, decide
from svmstudio.language import marked, short, tr, tr_count
from svmstudio.playground.scenes.scene import Scene
from svmstudio.playground.solving.vote import Vote
from svmstudio.playground.text.notes import Note
from svmstudio.playground.text.numbers import number, percent


def machine_name(whole: Scene, pair: ClassPair) -> str:
    names = [short(name) for name in whole.classes]
    if pair.negative is None:
        return tr("{name} against the rest", name=names[pair.positive])
    return tr("{first} against {second}", first=names[pair.negative], second=names[pair.positive])


def vote_summary(vote: Vote) -> str:
    if (matrix := vote.confusion()) is None:
        lacking = next(member for member in vote.members if member.model is None)
        return tr("No vote: {machine} has no boundary.", machine=machine_name(vote.whole, lacking.pair))
    text = (
        marked("The vote gets {right:,} of {count:,} right.")
        if vote.finished
        else marked("So far {right:,} of {count:,} are right.")
    )
    return tr(text, right=np.trace(matrix), count=vote.whole.data.size)


def vote_accuracy(vote: Vote) -> Note:
    tests = len(vote.whole.test_y)
    training, tested = vote.confusion(), vote.confusion(tests=True)
    if training is None or tested is None:
        return Note(tr_count("{count} test point", "{count} test points", tests), vote_summary(vote))
    title = marked("Test accuracy {share}") if vote.finished else marked("Test accuracy {share} so far")
    values = {
        "errors": tests - np.trace(tested),
        "tests": tests,
        "training": percent(np.trace(training), vote.whole.data.size),
    }
    return Note(
        tr(title, share=percent(np.trace(tested), tests)),
        tr("{errors:,} of {tests:,} wrong. In training: {training}.", **values),
    )


def ballot(vote: Vote, position: Floats) -> tuple[int, list[tuple[str, ...]], str]:
    """Return the winner at a place, a table of the classes' results, and a remark if it was not clear."""
    machines, values, classes = (
        [member.pair for member in vote.members],
        vote.at(position),
        vote.whole.present_classes,
    )
    (votes, sums), decision = count_votes(machines, values), decide(machines, values)
    rows: list[tuple[str, ...]]
    if machines[0].negative is None:
        rows = [("", "f"), *((short(vote.whole.classes[each]), number(sums[each, 0])) for each in classes)]
        remark = tr("No machine claims it, so the largest f wins.")
    else:
        rows = [("", tr("votes"), "Σ f")]
        rows += [(short(vote.whole.classes[each]), str(votes[each, 0]), number(sums[each, 0])) for each in classes]
        remark = tr("The vote is tied, so the larger Σ f wins.")
    return int(decision.winners[0]), rows, remark if decision.undecided[0] else ""
