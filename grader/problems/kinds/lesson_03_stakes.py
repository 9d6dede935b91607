"""Which ratio answers which question, and what prevalence does to them."""

from random import Random

from grader import problems as p
from grader.problems import changes
from grader.problems import outcomes as o
from reference_impl import Counts

# For each metric: someone's question, the group that it is about, and the part that it counts.
_QUESTIONS = {
    o.PRECISION: (
        "This {case} was flagged. How likely is it that the {case} is {positive}?",
        "the flagged cases",
        "really positive",
    ),
    o.RECALL: (
        "Suppose that the {case} is {positive}. How likely is a flag?",
        "the real positives",
        "flagged",
    ),
    o.SPECIFICITY: (
        "Suppose that the {case} is {negative}. How likely is it that no flag is raised?",
        "the real negatives",
        "cleared",
    ),
    o.FPR: (
        "Suppose that the {case} is {negative}. How likely is a flag?",
        "the real negatives",
        "flagged",
    ),
    o.NPV: (
        "This {case} was not flagged. How likely is it that the {case} is {negative}?",
        "the cleared cases",
        "really negative",
    ),
}


@p.kind(3, "precision", p.Style.CHOOSE)
def metric_for_a_question(rng: Random) -> p.Problem:
    story, counts = rng.choice(p.STORIES), o.some_counts(rng)
    wanted = rng.choice(list(_QUESTIONS))
    asks, group, part = _QUESTIONS[wanted]
    return p.Problem(
        story=f"{story.opening(sum(counts))} Someone picks one of them at random, and asks: "
        f"“{asks.format(**vars(story))}”",
        exhibits=[o.matrix_of(counts, story)],
        question="Choose the metric that answers this, and give just its value.",
        form=p.METRIC,
        answer=wanted.of(counts),
        slips=[
            p.Slip(
                f"computed {other.name}",
                other.of(counts),
                f"That is the share of {whole} that are {counted}. What does the asker already "
                "know about the case, and what do they want to know?",
            )
            for other, (_, whole, counted) in _QUESTIONS.items()
            if other != wanted
        ],
        solution=[
            f"What is known picks the group: {group}. The share of them that are {part} is "
            f"{wanted.name}.",
            wanted.working(counts),
        ],
        givens={**counts._asdict(), "group": group, "part": part},
    )


_REQUIREMENTS = {
    o.RECALL: "It must flag at least {percent}% of the {cases} that are {positive}. Given that, "
    "the share of its flags that are right should be as high as possible.",
    o.PRECISION: "At least {percent}% of the {cases} that it flags must be {positive}. Given "
    "that, it should flag as many as possible of those that are {positive}.",
}


@p.kind(3, "recall", p.Style.CHOOSE)
def setting_for_a_requirement(rng: Random) -> p.Problem | None:
    stakes, positives = rng.choice(p.STAKES), rng.choice([40, 50, 60, 80])
    floored, aim = (o.RECALL, o.PRECISION) if stakes.misses_are_worse else (o.PRECISION, o.RECALL)
    found = sorted(rng.sample(range(positives * 2 // 5, positives - 1, 2), 5))
    false_alarms = sorted(rng.sample(range(2, positives * 3 // 4), 5))
    pairs = zip(found, false_alarms, strict=True)
    settings = [o.with_flags(tp, fp, positives, 200 - positives) for tp, fp in pairs]
    percent = rng.randrange(60, 91, 5)

    def ranked(floor: o.Measure, by: o.Measure) -> list[Counts]:
        allowed = [setting for setting in settings if floor.of(setting) >= percent / 100]
        return sorted(allowed, key=by.of, reverse=True)

    allowed = ranked(floored, aim)
    if not 2 <= len(allowed) <= 4 or aim.of(allowed[0]) - aim.of(allowed[1]) < 0.02:
        return None
    best, is_a_near_miss = allowed[0], lambda c: 0 < percent / 100 - floored.of(c) < 0.01
    if best in (*ranked(aim, floored)[:1], max(settings, key=aim.of)):
        return None
    if any(map(is_a_near_miss, settings)):
        return None

    def text(setting: Counts) -> str:
        return f"TP = {setting.tp}, FP = {setting.fp}, FN = {setting.fn}"

    falls_short = ("chose a setting that falls short", "Check the requirement before the aim.")
    is_beaten = ("settled for a worse setting", "Another qualifies too, and better meets the aim.")
    wrong = {text(c): is_beaten if c in allowed else falls_short for c in settings if c != best}
    choice = p.one_of(rng, text(best), wrong)
    requirement = _REQUIREMENTS[floored].format(percent=percent, **vars(stakes.story))
    return p.Problem(
        story=f"{stakes.story.opening(200)} {requirement}",
        exhibits=[],
        question="Which of these five settings should be used?",
        solution=[
            f"The requirement is a {floored.name} of at least {percent / 100}. The aim is the "
            f"highest {aim.name}.",
            *(
                f"{text(c)}: {floored.name} {p.shown(floored.of(c))}, which is "
                f"{'enough' if c in allowed else 'too low'}, and {aim.name} {p.shown(aim.of(c))}."
                for c in settings
            ),
            f"Of those that qualify, ({choice['answer']}) has the highest {aim.name}.",
        ],
        givens={
            "settings": [list(c[:3]) for c in settings],
            "floor": floored.name,
            "percent": percent,
        },
        **choice,
    )


@p.kind(3, "prevalence", p.Style.WORK_OUT)
def precision_at_a_prevalence(rng: Random) -> p.Problem | None:
    story, cases = rng.choice(p.STORIES), rng.choice([1000, 2000, 5000, 10_000])
    percents = rng.randrange(60, 96, 5), rng.randint(70, 98), rng.randint(4, 25)
    sensitivity, specificity, prevalence = rates = [percent / 100 for percent in percents]
    positives = cases * percents[2] // 100
    tp, part_of_a_find = divmod(positives * percents[0], 100)
    fp, part_of_an_alarm = divmod((cases - positives) * (100 - percents[1]), 100)
    if part_of_a_find or part_of_an_alarm:
        return None
    reasons = {
        "returned the sensitivity": "That is the chance of a flag for a real positive. Precision "
        "is the chance of a real positive, given a flag.",
        "ignored prevalence": "Each rate is a share of its own class, and their sizes differ.",
        "flagged the cleared": "Specificity is the share of the negatives that are not flagged.",
        "gave false alarms to everyone": "Only the real negatives can raise a false alarm.",
    }
    counts = o.with_flags(tp, fp, positives, cases - positives)
    return p.Problem(
        story=f"{story.opening(cases)} The prevalence is {percents[2]}%. Its sensitivity is "
        f"{sensitivity} and its specificity is {specificity}.",
        exhibits=[],
        question="What is its precision?",
        form=p.METRIC,
        answer=counts.precision,
        slips=p.slips_of("precision_at_prevalence", rates, reasons),
        solution=[
            f"{positives:,} are {story.positive}, and {percents[0]}% of them are flagged: "
            f"TP = {tp:,}.",
            f"{cases - positives:,} are {story.negative}. As {percents[1]}% of them are cleared, "
            f"{100 - percents[1]}% are flagged: FP = {fp:,}.",
            o.PRECISION.working(counts),
        ],
        givens={
            "cases": cases,
            "sensitivity": sensitivity,
            "specificity": specificity,
            "prevalence": prevalence,
        },
    )


@p.kind(3, "prevalence", p.Style.WHAT_MOVES)
def what_moves_with_prevalence(rng: Random) -> p.Problem | None:
    measures = [o.PRECISION, o.RECALL, o.SPECIFICITY, o.FPR, o.NPV]
    return changes.what_moves(rng, [changes.MORE_NEGATIVES, changes.MORE_POSITIVES], measures)
