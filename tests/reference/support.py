"""Generated inputs, and the comparison with scikit-learn."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from sklearn import metrics

import reference_impl


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


# Each is sorted. The last label of each is never drawn for a sample, so it can be an absent one.
ALPHABETS = [
    np.array([0, 1, 2, 3, 4]),
    np.array([-1, 1, 5, 200, 201], dtype=np.int16),
    np.array([-128, -1, 0, 126, 127], dtype=np.int8),
    np.array([0, 1, 128, 254, 255], dtype=np.uint8),
    np.array([-(10**15), 1, 10**12, 10**12 + 1, 10**15]),
    np.array([1000, 1001, 1023, 1024, 1100], dtype=np.uint32),
    np.array([-2.0, 0.0, 1.0, 7.0, 8.0]),
    np.array(["", "cat", "caterpillar, very hungry", "dög", "猫"]),
    np.array(["a", "b", "c", "d", "e"]),
]
CONTAINERS = [
    np.asarray,
    np.ndarray.tolist,
    lambda values: tuple(values.tolist()),
    lambda values: values[:, np.newaxis],
    lambda values: pd.Series(values, index=range(len(values), 0, -1)),
]

seeds = st.integers(0, 2**32 - 1)
zero_divisions = st.sampled_from(["warn", 0, 1.0, np.nan])


@st.composite
def labelled(draw, max_classes=4):
    """y_true, y_pred, and the labels that they were drawn from, followed by an absent one."""
    alphabet = draw(st.sampled_from(ALPHABETS))
    classes = alphabet[draw(st.permutations(range(4)))[: draw(st.integers(2, max_classes))]]
    rng, size = np.random.default_rng(draw(seeds)), draw(st.integers(1, 30))
    y_true, y_pred = (
        draw(st.sampled_from(CONTAINERS))(
            rng.choice(classes, size, p=rng.dirichlet(np.ones(len(classes))))
        )
        for _ in range(2)
    )
    return y_true, y_pred, [*classes.tolist(), alphabet[-1].item()]


def label_lists(known):
    return st.none() | st.lists(st.sampled_from(known), min_size=1, unique=True)


@st.composite
def scored(draw):
    """y_true, scores with or without ties, and a label to treat as positive."""
    y_true, _, known = draw(labelled(max_classes=2))
    rng = np.random.default_rng(draw(seeds))
    scores = rng.normal(size=len(y_true)) * 3
    dtype = draw(st.sampled_from([np.float64, np.float32, np.int8, bool]))
    scores = scores > 0 if dtype is bool else scores.round(draw(st.integers(0, 3))).astype(dtype)
    return y_true, draw(st.sampled_from(CONTAINERS))(scores), known[0]


def assert_matches_sklearn(name, *args, **options):
    """The same result, or a ValueError from both."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            expected = getattr(metrics, name)(*args, **options)
        except (ValueError, IndexError):  # older versions let an IndexError through
            with pytest.raises(ValueError):
                getattr(reference_impl, name)(*args, **options)
            return
        warnings.simplefilter("error", RuntimeWarning)
        # From 1.10, scikit-learn works in float32 when it is given float32.
        single = any(np.asarray(arg).dtype == np.float32 for arg in args)
        actual = getattr(reference_impl, name)(*args, **options)
        assert_same(actual, expected, 1e-6 if single else 1e-12)


def assert_same(actual, expected, rtol=1e-12):
    if isinstance(expected, dict):
        assert list(actual) == list(expected)
        assert_same(tuple(actual.values()), tuple(expected.values()), rtol)
    elif isinstance(expected, tuple):
        for pair in zip(actual, expected, strict=True):
            assert_same(*pair, rtol)
    elif expected is None or isinstance(expected, str):
        assert actual == expected
    else:
        assert type(actual) is (np.ndarray if isinstance(expected, np.ndarray) else float)
        assert np.shape(actual) == np.shape(expected)
        np.testing.assert_allclose(actual, np.asarray(expected, float), rtol=rtol, atol=1e-14)
