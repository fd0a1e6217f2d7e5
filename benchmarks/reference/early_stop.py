"""Boosting on 200 columns, stopped with a patience of five rounds."""

from benchmarks.reference import Row, Table
from lessons.early_stopping.problem import model_of, most_rounds, splits
from overfitlab.science.boosting import staged_log_loss
from overfitlab.science.stopping import stop_early

PATIENCE = 5


def compute(seed: int) -> list[Row]:
    rows = splits(validation_rows=1000, full_size=True, seed=seed)
    model = model_of(0, rate=0.1, full_size=True).set_params(warm_start=True)
    # Unlike the page, this has no use for the rounds after the stop, so it adds a few at a time.
    for rounds in range(PATIENCE, most_rounds(full_size=True) + 1, PATIENCE):
        model.set_params(n_estimators=rounds).fit(*rows["training"])
        losses = staged_log_loss(model, rows["validation"])
        stopped_at, kept = stop_early(losses, PATIENCE)
        if stopped_at - kept == PATIENCE:
            break
    return [[stopped_at, kept, round(float(losses[kept - 1]), 4)]]


TABLES = {
    "early_stop": Table(
        columns=["stopped_at", "kept", "val_log_loss"],
        published=[[22, 17, 0.6071]],
        tolerance={"stopped_at": 0, "kept": 0, "val_log_loss": 0.002},
        compute=compute,
        quick=True,
    )
}
