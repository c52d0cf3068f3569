"""Translate a lesson's scene. Lessons have one set of scenes, and their words are in the catalogue."""

from dataclasses import replace

from svmstudio.language import tr
from svmstudio.playground.scenes.slide import Slide


def translated(slide: Slide) -> Slide:
    def words(text: str) -> str:
        return text and tr(text)

    scene, question = slide.scene, slide.question
    if scene.table is None:  # a table's names are its data
        axes = words(scene.axes[0]), words(scene.axes[1])
        scene = replace(scene, classes=tuple(map(words, scene.classes)), axes=axes)
    if question is not None:
        choices = tuple((words(text), check) for text, check in question.choices)
        question = replace(question, choices=choices, working=words(question.working))
    texts = {name: words(getattr(slide, name)) for name in ("title", "caption", "task")}
    return replace(slide, scene=scene, question=question, **texts)  # type: ignore[arg-type]
