"""Lesson 13: fit a model, and evaluate it without fooling yourself."""

from grader.exercises import choice

from .folds import STRATIFIED_FOLDS
from .leak import HONEST_ACCURACY
from .out_of_fold import OUT_OF_FOLD_SCORES
from .paired import PAIRED_BOOTSTRAP
from .precision import THRESHOLD_FOR_PRECISION

EXERCISES = [
    choice(
        "which_probability_column",
        right="c",
        wrong={
            "a": "Column 1 belongs to the second label in sorted order, and that is not fraud.",
            "b": "The order of the rows plays no part. `classes_` is sorted.",
            "d": "scikit-learn takes text labels, and cannot know which one you care about.",
        },
        hints=[
            "The columns follow `classes_`. In what order does that list the labels?",
            'Sort "legit" and "fraud" as a dictionary would, and count from 0.',
        ],
    ),
    STRATIFIED_FOLDS,
    OUT_OF_FOLD_SCORES,
    HONEST_ACCURACY,
    choice(
        "copies_before_the_split",
        right="b",
        wrong={
            "a": "A row is held out, but its copies are not. What has the model seen?",
            "c": "More folds put even more of a row's copies into the training part.",
            "d": "Copies still land on both sides, and the test rows no longer have the real "
            "prevalence.",
        },
        hints=[
            "Follow one fraud and its copies into the folds. Where do they land?",
            "The held-out rows should be like new cases: unseen, and at the real prevalence.",
        ],
    ),
    choice(
        "what_class_weights_did",
        right="d",
        wrong={
            "a": "Ranking is what AUC measures, and the AUC hardly moved.",
            "b": "Recall rose, but precision fell. Could the plain model make the same trade?",
            "c": "The weights push the scores up, so they now overstate the chance of cancer.",
        },
        hints=[
            "Compare the second group of bars with the third.",
            "What changes recall and precision, but leaves the AUC alone?",
        ],
    ),
    PAIRED_BOOTSTRAP,
    THRESHOLD_FOR_PRECISION,
]
