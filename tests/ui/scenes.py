import numpy as np

from svmstudio.playground.scenes import edits
from svmstudio.playground.scenes.samples import SAMPLES, Recipe
from svmstudio.playground.scenes.settings import Settings


def scene_of(positive, negative, **settings):
    X = np.array([*positive, *negative], float).reshape(-1, 2)
    scene = edits.new_scene(X, np.repeat([1.0, -1.0], [len(positive), len(negative)]), Settings())
    return edits.configure(scene, **settings)


def three_points(**settings):
    return scene_of([(3, 3), (4, 3)], [(1, 1)], **settings)


def sample(name, size=None, noise=1.0, **settings):
    return edits.configure(edits.sample_scene(Recipe(name, size or SAMPLES[name].size, noise), Settings()), **settings)
