"""Train the same network at each drop rate, and compare each with no dropout at all."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lessons.dropout.recipe import RATES, UNITS
from overfitlab.result import BaseResult
from overfitlab.science.datasets import Rows
from overfitlab.science.digits import mislabelled_digits, verdict
from overfitlab.science.network import train_networks
from overfitlab.settings import BaseSettings, setting

HEADLINE = {"helps"}
# The finding is about a rate fixed in advance, so the test rows choose nothing.
HALF = RATES.index(0.5)


class Settings(BaseSettings):
    noise: float = setting(
        0.3,
        "Share of training labels made wrong",
        bounds=(0.0, 0.5),
        step=0.1,
        help="Each of these rows gets another digit's label at random. Test labels stay correct.",
    )
    rows: int = setting(
        300, "Training rows", stops=(50, 100, 200, 300, 500), help="The rest are test rows."
    )
    epochs: int = setting(150, "Epochs", stops=(15, 30, 75, 150, 300))


@dataclass(frozen=True, kw_only=True)
class Result(BaseResult):
    settings: Settings
    train: Rows
    training: np.ndarray  # accuracy by [rate, checkpoint]
    test: np.ndarray
    memorised: np.ndarray  # for each rate, how many wrong labels the network repeats
    verdicts: list[str]  # for each rate, how it compares with no dropout


def checkpoints(epochs: int) -> list[int]:
    """The epochs after which the networks are scored. Most of the change comes early."""
    return np.unique(np.geomspace(1, epochs, 14).round().astype(int)).tolist()


def right_answers(train: Rows, test: Rows, epochs: int, seed: int) -> list[np.ndarray]:
    """For training rows and for test rows: is the answer right, by [rate, checkpoint, row]?"""
    scored = checkpoints(epochs)
    history = enumerate(train_networks(train, UNITS, RATES, epochs, seed), start=1)
    saved = [networks for epoch, networks in history if epoch in scored]
    return [
        np.stack([networks.predict(data) == target for networks in saved], axis=1)
        for data, target in (train, test)
    ]


def run(settings: Settings) -> Result:
    train, test, wrong = mislabelled_digits(settings.rows, settings.noise, settings.seed)
    on_train, on_test = right_answers(train, test, settings.epochs, settings.seed)
    training, curves = on_train.mean(axis=2), on_test.mean(axis=2)
    table = pd.DataFrame({"drop_rate": RATES, "training": training[:, -1], "test": curves[:, -1]})
    table["baseline"] = np.mean(test.target == np.bincount(train.target).argmax())
    verdicts = [verdict(right, on_test[-1, -1]) for right in on_test[:, -1]]
    memorised = on_train[:, -1, wrong].sum(axis=1)
    peak = int(curves[-1].argmax())

    notes = ["wrong_labels" if wrong.any() else "clean_labels"]
    if verdict(on_test[-1, peak], on_test[-1, -1]) == "helps":
        notes.append("stop_early")
    if verdict(on_test[0, -1], on_test[HALF, -1]) == "hurts":
        notes.append("too_much")
    if wrong.any() and (table.test > table.training).any():
        notes.append("negative_gap")
    facts = {
        "units": UNITS,
        "test_rows": len(test.target),
        "wrong": int(wrong.sum()),
        "peak_epoch": checkpoints(settings.epochs)[peak],
        "peak_test": curves[-1, peak],
        "baseline": table.baseline[0],
    }
    for name, row in {"most": 0, "half": HALF, "plain": len(RATES) - 1}.items():
        facts[f"{name}_rate"] = RATES[row]
        facts[f"{name}_training"] = table.training[row]
        facts[f"{name}_test"] = table.test[row]
        facts[f"{name}_memorised"] = int(memorised[row])
    return Result(
        table=table,
        finding=verdicts[HALF],
        answer=verdicts[HALF],
        notes=(*notes, "source"),
        facts=facts,
        settings=settings,
        train=train,
        training=training,
        test=curves,
        memorised=memorised,
        verdicts=verdicts,
    )
