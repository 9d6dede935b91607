"""The four outcomes, and accuracy."""

from random import Random

from grader import problems as p
from grader.problems import outcomes as o
from grader.problems import scored
from grader.problems.hunting import UNMET
from reference_impl import Counts


@p.kind(1, "outcomes", p.Style.WORK_OUT)
def outcomes_from_cases(rng: Random) -> p.Problem | None:
    story, (tp, fp, fn) = rng.choice(p.STORIES), rng.choices(range(1, 7), k=3)
    counts = Counts(tp, fp, fn, 14 - tp - fp - fn)
    if counts.tn < 2 or counts.tp + counts.fn > 8:
        return None
    y_true, y_pred = p.labels_for(tp, fp, fn, counts.tn, rng)

    def tally(name: str, truth: int, said: int) -> str:
        pairs = enumerate(zip(y_true, y_pred, strict=True), 1)
        found = [str(number) for number, pair in pairs if pair == (truth, said)]
        where = f"case{'s' * (len(found) > 1)} {', '.join(found)}"
        return f"Truth {truth} and prediction {said}: {where}. So {name} = {len(found)}."

    return p.Problem(
        story=scored.opening(story, 14),
        exhibits=[p.cases(truth=y_true, prediction=y_pred)],
        question=f"Count the four outcomes, and give them {o.IN_ORDER}.",
        form=o.FOUR_COUNTS,
        answer=list(counts),
        slips=o.misnamed(counts),
        solution=[tally("TP", 1, 1), tally("FP", 0, 1), tally("FN", 1, 0), tally("TN", 0, 0)],
        givens={"y_true": y_true, "y_pred": y_pred},
    )


@p.kind(1, "outcomes", p.Style.WORK_OUT)
def outcomes_from_a_story(rng: Random) -> p.Problem:
    story, counts = rng.choice(p.STORIES), o.some_counts(rng)
    tp, fp, fn, tn = counts
    cases, positives, flagged = sum(counts), tp + fn, tp + fp
    return p.Problem(
        story=f"{story.opening(cases)} In truth, {positives} of the {story.cases} are "
        f"{story.positive}. It flags {flagged} {story.cases}, and {tp} of those flags are right.",
        exhibits=[],
        question=f"Give the four counts, {o.IN_ORDER}.",
        form=o.FOUR_COUNTS,
        answer=list(counts),
        slips=[
            *o.misnamed(counts),
            p.Slip(
                "counted every real negative as a TN",
                [tp, fp, fn, tn + fp],
                "Some real negatives were flagged. Each case has exactly one outcome.",
            ),
            p.Slip(
                "counted every unflagged case as a TN",
                [tp, fp, fn, tn + fn],
                "Some unflagged cases are misses. Each case has exactly one outcome.",
            ),
        ],
        solution=[
            f"The right flags are the true positives: TP = {tp}.",
            f"The other flags are false alarms: FP = {flagged} − {tp} = {fp}.",
            f"The other real positives are missed: FN = {positives} − {tp} = {fn}.",
            f"The rest are true negatives: TN = {cases} − {tp} − {fp} − {fn} = {tn}.",
        ],
        givens={"cases": cases, "positives": positives, "flagged": flagged, "right_flags": tp},
    )


@p.kind(1, "outcomes", p.Style.WHAT_MOVES)
def outcomes_with_the_other_class_positive(rng: Random) -> p.Problem:
    story, counts = rng.choice(p.STORIES), o.some_counts(rng)
    tp, fp, fn, tn = counts
    old, new = story.positive, story.negative
    both = "A name says what was predicted and whether that was right, so all four change."
    return p.Problem(
        story=f"{story.opening(sum(counts))} It has {o.listed(counts)}. A colleague calls "
        f"“{new}” the positive class instead. No prediction changes.",
        exhibits=[],
        question=f"Give her four counts, {o.IN_ORDER}.",
        form=o.FOUR_COUNTS,
        answer=[tn, fn, fp, tp],
        slips=[
            p.Slip("kept the counts", list(counts), "The names depend on which class is positive."),
            p.Slip("swapped only TP and TN", [tn, fp, fn, tp], both),
            p.Slip("swapped only FP and FN", [tp, fn, fp, tn], both),
            p.Slip(
                "flipped the predictions",
                [fn, tn, tp, fp],
                "A right prediction stays right, whatever the classes are called.",
            ),
        ],
        solution=[
            f"Her TP are {new}, and predicted {new}: the old TN, {tn}.",
            f"Her FP are {old}, but predicted {new}: the old FN, {fn}.",
            f"Her FN are {new}, but predicted {old}: the old FP, {fp}.",
            f"Her TN are {old}, and predicted {old}: the old TP, {tp}.",
        ],
        givens=counts._asdict(),
    )


@p.kind(1, "accuracy", p.Style.WORK_OUT)
def accuracy_from_a_story(rng: Random) -> p.Problem:
    story, counts = rng.choice(p.STORIES), o.counts_of_any_quality(rng)
    tp, fp, fn, tn = counts
    reasons = {
        "measured the opposite share": "That is the error rate: the share that is wrong.",
        "counted only the true positives": "A true negative is a right prediction too.",
        "counted only the true negatives": "A true positive is a right prediction too.",
    }
    forgot = "A false alarm is a wrong prediction, just as a miss is."
    return p.Problem(
        story=f"{story.opening(sum(counts))} It flags {tp} of the {tp + fn} that are "
        f"{story.positive}, and {fp} of the others.",
        exhibits=[],
        question="What is its accuracy?",
        form=p.METRIC,
        answer=counts.accuracy,
        slips=[
            *o.slips_on("accuracy", counts, reasons),
            p.Slip("forgot the false alarms", 1 - fn / sum(counts), forgot),
            p.Slip("looked only at the positives", counts.recall, "Accuracy is about every case."),
        ],
        solution=[
            f"TP = {tp} and FP = {fp}. The misses are FN = {tp + fn} − {tp} = {fn}.",
            f"There are {fp + tn} negatives, so TN = {fp + tn} − {fp} = {tn}.",
            o.ACCURACY.working(counts),
        ],
        givens={"cases": sum(counts), "positives": tp + fn, "tp": tp, "fp": fp},
    )


@p.kind(1, "accuracy", p.Style.WORK_OUT)
def baseline_from_counts(rng: Random) -> p.Problem:
    story, percent = rng.choice(p.STORIES), rng.randint(7, 45)
    positives = round((cases := rng.randrange(100, 301, 10)) * percent / 100)
    tp, fp = rng.randint(positives // 3, positives - 2), rng.randint(3, 30)
    counts = o.with_flags(tp, fp, positives, cases - positives)
    if rng.random() < 0.5:
        story, counts = story.with_classes_swapped(), Counts(*reversed(counts))
    tp, fp, fn, tn = counts
    commoner = cases - positives
    return p.Problem(
        story=f"{story.opening(cases)} It has {o.listed(counts)}.",
        exhibits=[],
        question="What accuracy would you get by always predicting the commoner class?",
        form=p.METRIC,
        answer=commoner / cases,
        slips=[
            p.Slip("gave the model's accuracy", counts.accuracy, "The baseline uses no model."),
            p.Slip("took the rarer class", 1 - commoner / cases, "Which class is the larger?"),
            p.Slip(
                "counted predictions, not real cases",
                max(tp + fp, fn + tn) / cases,
                "The size of a class is how many cases really are in it, whatever the model said.",
            ),
            p.Slip(
                "took the largest count for the whole class",
                max(counts) / cases,
                "A class also includes its cases that the model got wrong.",
            ),
        ],
        solution=[
            f"TP + FN = {tp + fn} are really {story.positive}, and FP + TN = {fp + tn} are "
            f"really {story.negative}.",
            f"Always predicting the commoner class gets its {commoner} right, and no others.",
            f"The baseline is {commoner}/{cases} {p.shown(commoner / cases)}. Judge the model's "
            f"accuracy, about {counts.accuracy:.2f}, against that.",
        ],
        givens=counts._asdict(),
    )


def _is_accurate_yet_blind(
    value: list[int], cases: int, positives: int, percent: int, most_found: int
) -> p.Finding | None:
    counts = Counts(*value)
    if finding := o.unmet_class_sizes(counts, positives, cases - positives):
        return finding
    if 100 * (counts.tp + counts.tn) != percent * cases:
        says = f"Your counts have accuracy {o.ACCURACY.sum_for(counts)}."
        return p.Finding("missed the accuracy", says, "How many mistakes does it allow?")
    if counts.tp > most_found:
        says = f"Your model finds {counts.tp} positives, and may find at most {most_found}."
        return p.Finding("found too many positives", says, "Spend more mistakes on misses.")
    return None


@p.kind(1, "accuracy", p.Style.CONSTRUCT, judge=_is_accurate_yet_blind)
def counts_that_fool_accuracy(rng: Random) -> p.Problem | None:
    story, cases = rng.choice(p.STORIES), rng.randrange(200, 901, 100)
    percent, positives = rng.randint(80, 94), rng.randint(cases // 20, cases // 6)
    mistakes, tp = cases * (100 - percent) // 100, rng.randint(2, 9)
    fn, negatives = positives - tp, cases - positives
    if not 2 * tp < fn < mistakes:
        return None
    answer = o.with_flags(tp, mistakes - fn, positives, negatives)
    finds_all = o.with_flags(positives, mistakes, positives, negatives)
    return p.Problem(
        story=f"{story.opening(cases)} In truth, {positives} of the {story.cases} are "
        f"{story.positive}. Its accuracy is exactly {percent}%, yet it finds at most {tp} of "
        f"those {positives}.",
        exhibits=[],
        question=f"Give four counts that fit, {o.IN_ORDER}.",
        form=o.FOUR_COUNTS,
        answer=list(answer),
        slips=[
            p.Slip("missed the accuracy", [tp, 0, fn, negatives]),
            p.Slip("found too many positives", list(finds_all)),
            p.Slip(UNMET, list(answer._replace(tn=negatives))),
        ],
        solution=[
            f"The mistakes are {100 - percent}% of {cases}, which is {mistakes}.",
            f"Let it find {tp}. Then it misses {positives} − {tp} = {fn}.",
            f"The other {mistakes} − {fn} = {answer.fp} must be false alarms, among the "
            f"{negatives} negatives. So one answer is {o.listed(answer)}.",
        ],
        givens={"cases": cases, "positives": positives, "percent": percent, "most_found": tp},
    )
