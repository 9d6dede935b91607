import subprocess
import sys

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import explore
from explore import load, load_capstone, load_jobs


@pytest.mark.parametrize(
    ("name", "cases", "positives", "auc", "licence"),
    [
        ("cancer", 569, 212, 0.830, "CC BY 4.0"),
        ("health", 20_190, 302, 0.782, "Public domain"),
        ("spam", 4_601, 1_813, 0.910, "CC BY 4.0"),
    ],
)
def test_two_class_data_is_as_documented(name, cases, positives, auc, licence):
    data = load(name)
    assert np.bincount(data.y_true).tolist() == [cases - positives, positives]
    assert data.scores.min() >= 0 and data.scores.max() <= 1
    assert roc_auc_score(data.y_true, data.scores) == pytest.approx(auc, abs=5e-4)
    assert licence in data.credit


def test_jobs_predict_their_most_probable_class():
    jobs = load_jobs()
    assert [np.sum(jobs.y_true == label) for label in jobs.labels] == [1769, 1078, 412, 208]
    assert np.array_equal(np.array(jobs.labels)[jobs.score_matrix.argmax(axis=1)], jobs.y_pred)
    assert np.allclose(jobs.score_matrix.sum(axis=1), 1, rtol=0, atol=1e-8)


@pytest.mark.parametrize(
    ("part", "cases", "positives"), [("validation", 6725, 98), ("test", 6734, 103)]
)
def test_capstone_has_three_useful_models(part, cases, positives):
    split = getattr(load_capstone(), part)
    assert (len(split.y_true), split.y_true.sum()) == (cases, positives)
    assert list(split.scores) == ["logistic", "boosted_trees", "naive_bayes"]
    assert all(roc_auc_score(split.y_true, scores) > 0.7 for scores in split.scores.values())


@pytest.mark.parametrize(
    "get",
    [
        lambda: load("cancer").y_true,
        lambda: load_jobs().score_matrix,
        lambda: load_capstone().test.scores["logistic"],
    ],
)
def test_changing_loaded_data_does_not_change_the_next_load(get):
    get()[:] = -1
    assert get().min() >= 0


def test_unknown_names_are_refused():
    with pytest.raises(ValueError, match="'cancer', 'health', 'spam'"):
        load("jobs")
    with pytest.raises(AttributeError, match="load_everything"):
        explore.load_everything()


def test_loading_imports_no_drawing_library():
    code = "import sys; from explore import load; load('spam'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "explore.datasets" in modules
    assert not {"matplotlib", "ipywidgets"} & set(modules)
