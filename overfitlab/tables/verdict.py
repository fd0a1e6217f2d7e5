"""Says in plain words what a study found, and what to try next."""

from dataclasses import dataclass

from overfitlab.content import read_toml
from overfitlab.drawing.penalties import short_number
from overfitlab.tables.model import quoted
from overfitlab.tables.problem import MOST_INPUTS, Problem
from overfitlab.tables.study import Study

WORDS = read_toml("your_data.toml")
CLEAR_DROP = 0.05
WIDE_GAP = 0.08  # of the distance from no skill to a perfect score
SMALLEST_GAIN = 0.01


@dataclass(frozen=True)
class Verdict:
    kind: str
    title: str
    text: str
    next: str
    lesson: str


def score_text(problem: Problem, score: float) -> str:
    return f"{score:.1%}" if problem.metric == "accuracy" else f"{score:z.3f}"


def model_text(study: Study) -> str:
    family = study.families[study.best[0]]
    return f"{family.name}, {family.setting} = {short_number(family.values[study.best[1]])}"


def split_kind(problem: Problem) -> str:
    answers = problem.answers
    kinds = ["group"] * bool(answers.group) + ["time"] * bool(answers.time)
    return "_and_".join(kinds) or ("copies" if problem.copies else "shuffled")


def method(problem: Problem) -> str:
    """How the rows were chosen and split, in a few sentences."""
    answers, used, said = problem.answers, len(problem.target), WORDS["method"]
    parts = [said[split_kind(problem)], said["sealed"], said[problem.metric]]
    parts += [said["sample"]] * (used < problem.known_rows)
    parts += [said["wide"]] * (
        problem.fold((problem.work, problem.test)).train.data.shape[1] >= MOST_INPUTS
    )
    return " ".join(parts).format(
        group=quoted(answers.group),
        time=quoted(answers.time),
        used=used,
        known=problem.known_rows,
        test=len(problem.test),
        inputs=len(problem.inputs),
        most=MOST_INPUTS,
    )


def judge(study: Study) -> Verdict:
    scores, curve = study.scores(), study.learning_curve
    rows = curve.row_scores[-1]
    # Three standard errors, not two: this model is the best of about sixty.
    doubt = min(study.error(rows - study.baseline), study.error(rows))
    skilled = scores["honest"] - scores["baseline"] > max(3 * doubt, 0.02)
    doubling = rows - curve.row_scores[-2]
    climbing = doubling.mean() > max(2 * study.error(doubling), SMALLEST_GAIN)
    clear = max(CLEAR_DROP, scores["margin"])
    flattered = scores["careless"] - scores["honest"] > clear
    gap = scores["training"] - scores["honest"]

    # Which shortcut did more of the flattering: the shuffling, or the extra columns?
    shuffled = scores.get("shuffled", scores["careless"])
    by_split = shuffled - scores["honest"] > scores["careless"] - shuffled
    cause = "keep_split" if by_split and split_kind(study.problem) != "shuffled" else "find_leak"

    if not skilled:
        kind, advice = "no_skill", cause if flattered else "better_columns"
    elif flattered:
        kind, advice = "flattered", cause
    elif gap > WIDE_GAP * (1 - max(scores["baseline"], 0)):
        kind, advice = "overfitting", "more_rows" if climbing else "restrain"
    else:
        kind, advice = "no_overfitting", "more_rows" if climbing else "finish"

    facts = {name: score_text(study.problem, score) for name, score in scores.items()}
    facts |= {"metric": study.problem.metric, "model": model_text(study)}
    said = WORDS["verdicts"][kind]
    parts = [WORDS["scores"], said["text"], WORDS["flattered" if flattered else "not_flattered"]]
    return Verdict(kind, said["title"], " ".join(parts).format(**facts), **WORDS["advice"][advice])
