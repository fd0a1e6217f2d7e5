"""Five fixes in plain scikit-learn: one model for each lever and number of rounds."""

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss

from lessons.levers.problem import LEVERS, lever_problem
from overfitlab.science.stopping import stop_early


def experiment(rows: int, noise: float, times: int, full_size: bool, seed: int) -> pd.DataFrame:
    problem = lever_problem(rows, noise, times, full_size, seed)
    validation = problem.unseen["validation"]
    unfixed = problem.model("no_fix", problem.rounds[-1]).fit(*problem.train("no_fix"))
    stages = unfixed.staged_predict_proba(validation.data)
    losses = np.array([log_loss(validation.target, chances) for chances in stages])

    table = []
    for lever, name in LEVERS.items():
        train = problem.train(lever)
        for rounds in problem.rounds:
            ran = kept = rounds
            if lever == "early_stop":
                ran, kept = stop_early(losses[:rounds], problem.patience)
            model = problem.model(lever, kept).fit(*train)
            row = {"lever": name, "rounds": rounds}
            for split, part in {"training": train, **problem.unseen}.items():
                row[f"{split}_accuracy"] = model.score(*part)
                row[split] = log_loss(part.target, model.predict_proba(part.data))
            row["cost"] = problem.cost(lever, ran) / problem.cost("no_fix", rounds)
            table.append(row)
    return pd.DataFrame(table)
