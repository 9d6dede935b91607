"""The colours and names that figures and widgets share. The hues are Okabe and Ito's."""

OUTCOME_COLOURS = {"tp": "#0072B2", "fp": "#E69F00", "fn": "#D55E00", "tn": "#56B4E9"}

OUTCOME_NAMES = {
    "tp": "True positive",
    "fp": "False positive",
    "fn": "False negative",
    "tn": "True negative",
}

# Rows are the truth and columns the prediction.
OUTCOME_LAYOUT = (("tn", "fp"), ("fn", "tp"))

# For models and metrics. None is an outcome's colour, so a line is never mistaken for one.
SERIES_COLOURS = ("#009E73", "#CC79A7", "#332288", "#999933", "#882255", "#777777")

INK = "#222222"
MUTED = "#666666"
FAINT = "#E4E4E4"
