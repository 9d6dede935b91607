"""Building, reading and normalising a confusion matrix."""

from random import Random

from grader import problems as p
from grader.problems import classes as k
from grader.problems import outcomes as o

_TRUTH_PICKS_THE_ROW = "The truth picks the row, and the prediction picks the column."


@p.kind(2, "confusion matrix", p.Style.WORK_OUT)
def matrix_from_cases(rng: Random) -> p.Problem | None:
    sorter, classes = k.some_classes(rng, 3)
    y_true = rng.sample([*classes, *classes, *rng.choices(classes, k=4)], 10)
    y_pred = [truth if rng.random() < 0.3 else rng.choice(classes) for truth in y_true]
    pairs = list(zip(y_true, y_pred, strict=True))

    def tally(order: list[str]) -> k.Matrix:
        return [[pairs.count((truth, said)) for said in order] for truth in order]

    matrix = tally(classes)
    numbered: list[list[int | str]] = [[number, *pair] for number, pair in enumerate(pairs, 1)]
    return p.Problem(
        story=sorter.opening(10),
        exhibits=[p.Grid([["case", "truth", "prediction"], *numbered])],
        question="Give its confusion matrix, one row after another. Rows are the truth, and the "
        "classes are in alphabetical order.",
        form=p.Form("counts", 9),
        answer=k.flat(matrix),
        slips=[
            p.Slip(
                "transposed the matrix",
                k.flat([k.column(matrix, place) for place in range(3)]),
                _TRUTH_PICKS_THE_ROW,
            ),
            p.Slip(
                "did not sort the classes",
                k.flat(tally(list(dict.fromkeys(y_true)))),
                "Rows and columns go in alphabetical order, not in order of first appearance.",
            ),
        ],
        solution=[
            f"The order is {', '.join(classes)}. {_TRUTH_PICKS_THE_ROW}",
            *(
                f"The {sum(row)} that are really {name} were predicted "
                f"{', '.join(said for truth, said in pairs if truth == name)}. "
                f"So that row is {row}."
                for name, row in zip(classes, matrix, strict=True)
            ),
        ],
        givens={"y_true": y_true, "y_pred": y_pred},
    )


@p.kind(2, "confusion matrix", p.Style.READ)
def matrix_in_another_layout(rng: Random) -> p.Problem | None:
    story, counts = rng.choice(p.STORIES), o.some_counts(rng)
    counts = counts._replace(tn=rng.randint(15, 50))  # so that its size does not give TN away
    if not o.is_believable(counts):
        return None
    ours = o.matrix_of(counts, story).rows
    is_transposed, is_positive_first = rng.choice([(True, False), (False, True), (True, True)])
    order = [0, 2, 1] if is_positive_first else [0, 1, 2]
    rows = [[ours[c][r] if is_transposed else ours[r][c] for c in order] for r in order]
    yes, no = story.positive, story.negative
    return p.Problem(
        story=f"{story.opening(sum(counts))} Its makers publish this table.",
        exhibits=[p.Grid(rows)],
        question=f"Give the four counts, {o.IN_ORDER}.",
        form=o.FOUR_COUNTS,
        answer=list(counts),
        slips=o.misnamed(counts),
        solution=[
            f"Go by the headings, since this is not our layout. Here the rows are the "
            f"{'predictions' if is_transposed else 'truth'}, and “{yes}” comes "
            f"{'first' if is_positive_first else 'second'}.",
            f"Of those predicted {yes}, TP = {counts.tp} are really {yes} and FP = {counts.fp} "
            f"are really {no}.",
            f"Of those predicted {no}, FN = {counts.fn} are really {yes} and TN = {counts.tn} "
            f"are really {no}.",
        ],
        givens={"table": rows, "positive": yes},
    )


@p.kind(2, "confusion matrix", p.Style.WHAT_MOVES)
def matrix_after_moving_the_threshold(rng: Random) -> p.Problem | None:
    story, counts = rng.choice(p.STORIES), o.some_counts(rng)
    tp, fp, fn, tn = counts
    is_raised, (positives, negatives) = rng.random() < 0.5, rng.sample(range(2, 10), 2)
    if max(positives, negatives) >= min(counts):
        return None
    up, across = (-positives, -negatives) if is_raised else (positives, negatives)
    answer = [tn - across, fp + across, fn - up, tp + up]
    way = "left, out of" if is_raised else "right, into"
    return p.Problem(
        story=f"{story.opening(sum(counts))} The table shows how it does. Then its threshold is "
        f"{'raised' if is_raised else 'lowered'}, which changes the prediction for "
        f"{positives + negatives} {story.cases}. Of those, {positives} are really "
        f"{story.positive}.",
        exhibits=[o.matrix_of(counts, story)],
        question="Give the new matrix in the same layout: the top row, then the bottom row.",
        form=o.FOUR_COUNTS,
        answer=answer,
        slips=[
            p.Slip(
                "moved the cases the wrong way",
                [tn + across, fp - across, fn + up, tp - up],
                "The higher the threshold, the fewer scores reach it and are flagged.",
            ),
            p.Slip(
                "changed only the flagged column",
                [tn, fp + across, fn, tp + up],
                "A case that leaves one box enters another, so each row keeps its total.",
            ),
            p.Slip(
                "mixed up the two rows",
                [tn - up, fp + up, fn - across, tp + across],
                "The real positives are in the bottom row.",
            ),
        ],
        solution=[
            f"The truth cannot change, so cases move only sideways: {way} the flagged column.",
            f"In the top row, {positives + negatives} − {positives} = {negatives} move, which "
            f"gives {answer[:2]}.",
            f"In the bottom row, {positives} move, which gives {answer[2:]}.",
        ],
        givens={
            "matrix": [[tn, fp], [fn, tp]],
            "is_raised": is_raised,
            "changed": positives + negatives,
            "positives": positives,
        },
    )


@p.kind(2, "normalising", p.Style.WORK_OUT)
def share_in_a_normalised_row(rng: Random) -> p.Problem:
    sorter, classes = k.some_classes(rng, 3)
    matrix = k.some_matrix(rng, [range(6, 15), range(12, 25), range(20, 40)], range(1, 14))
    r, c = rng.sample(range(3), 2)
    box, row = matrix[r][c], matrix[r]
    own_row = "Each box is divided by the total of its own row: the cases really in that class."
    reasons = {"normalised the columns": own_row, "divided by the grand total": own_row}
    slips = p.slips_of("normalize_rows", [matrix], reasons)
    return p.Problem(
        story=sorter.opening(k.total(matrix)),
        exhibits=[k.class_grid(matrix, classes)],
        question=f"Normalise the rows. What goes in the box for {sorter.cases} that are really "
        f"“{classes[r]}” and predicted “{classes[c]}”?",
        form=p.METRIC,
        answer=box / sum(row),
        slips=[
            *(p.Slip(slip.name, slip.answer[r][c], slip.why) for slip in slips),
            p.Slip("swapped row and column", matrix[c][r] / sum(matrix[c]), _TRUTH_PICKS_THE_ROW),
        ],
        solution=[
            f"The row for “{classes[r]}” adds up to {k.added(row)} = {sum(row)}.",
            f"The box holds {box}, so it becomes {box}/{sum(row)} {p.shown(box / sum(row))}.",
            f"That share of the real “{classes[r]}” class is mistaken for “{classes[c]}”.",
        ],
        givens={"matrix": matrix, "row": r, "column": c},
    )


@p.kind(2, "normalising", p.Style.READ)
def predictions_from_a_normalised_matrix(rng: Random) -> p.Problem:
    sorter, classes = k.some_classes(rng, 3)
    sizes, asked = rng.sample(range(20, 151, 10), 3), rng.randrange(3)
    tenths = [[rng.randint(1, 3) for _ in classes] for _ in classes]
    for place, row in enumerate(tenths):
        row[place] += 10 - sum(row)
    shares = [[tenth / 10 for tenth in row] for row in tenths]

    def counted(parts: list[int], wholes: list[int]) -> list[int]:
        return [part * whole // 10 for part, whole in zip(parts, wholes, strict=True)]

    down = k.column(tenths, asked)
    boxes = counted(down, sizes)
    real = [f"{size} are “{name}”" for size, name in zip(sizes, classes, strict=True)]
    products = (f"{t / 10} × {n} = {box}" for t, n, box in zip(down, sizes, boxes, strict=True))
    return p.Problem(
        story=f"{sorter.opening(sum(sizes))} In truth {real[0]}, {real[1]} and {real[2]}. Here is "
        "its confusion matrix, with the rows normalised.",
        exhibits=[k.class_grid(shares, classes)],
        question=f"How many {sorter.cases} did it predict to be “{classes[asked]}”, rightly or "
        "wrongly?",
        form=p.COUNT,
        answer=sum(boxes),
        slips=[
            p.Slip(
                "counted only the right predictions",
                boxes[asked],
                "Cases of the other classes get this prediction too.",
            ),
            p.Slip("counted the real cases", sizes[asked], "Predictions make a column, not a row."),
            p.Slip(
                "used one class's size for every row",
                sum(down) * sizes[asked] // 10,
                "Each share is a share of its own row, and the rows differ in size.",
            ),
            p.Slip(
                "read along the row",
                sum(counted(tenths[asked], sizes)),
                "The cases with one prediction lie down a column.",
            ),
        ],
        solution=[
            "Each share is a share of its own row, so multiply it by the size of that class.",
            f"Down the column for “{classes[asked]}”: {'; '.join(products)}.",
            f"In all, {k.added(boxes)} = {sum(boxes)}.",
        ],
        givens={"shares": shares, "sizes": sizes, "column": asked},
    )
