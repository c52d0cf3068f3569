"""The five-fold map of 13 C × 13 γ, beside GridSearchCV on two cores, once the scores are seen to agree."""

import argparse

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

import svmstudio
from svmstudio.core import compiled
from tests.benchmarks.drag import spirals
from tests.benchmarks.questions import TOL, best_time


def compare(size, seed):
    scene = spirals(size, seed)
    X, y = scene.X, scene.y
    ours, result = best_time(lambda: svmstudio.tune(X, y, kernel="rbf", tol=TOL, seed=seed), 5)
    search = GridSearchCV(SVC(tol=TOL), {"C": result.C, "gamma": result.gamma}, cv=result.folds, n_jobs=2, refit=False)
    peer, _ = best_time(lambda: search.fit(X, y), 3 if size < 1000 else 2)
    differences = np.abs(result.scores - search.cv_results_["mean_test_score"].reshape(result.scores.shape))
    assert np.median(differences) < 1e-9 and differences.mean() < 0.005
    same = np.count_nonzero(differences < 1e-9)
    return f"| {size:,} | {ours:,.0f} ms | {peer:,.0f} ms | {peer / ours:.0f}× | {same} of {differences.size} |"


if __name__ == "__main__":
    compiled.load()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    print("| Points | `tune` | `GridSearchCV` | Ratio | Cells with the same score |\n|---|---|---|---|---|")
    for size in (200, 1000):
        print(compare(size, seed), flush=True)
