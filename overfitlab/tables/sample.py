"""A simulated table for people who have none. It holds the usual traps."""

from functools import cache

import numpy as np
import pandas as pd

from overfitlab.science.groups import patient_visits

SAMPLE_NAME = "simulated-clinic-visits.csv"


@cache
def sample_table() -> bytes:
    (data, ill), patient = patient_visits(250, 4, seed=0, visit_noise=0.1)
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "visit_id": np.arange(len(ill)) + 1,
            "patient_id": [f"P{number:03}" for number in patient],
            "glucose": (5.5 + 0.8 * data[:, 0]).round(1),
            "height_cm": (170 + 9 * data[:, 1]).round(),
            "weight_kg": (78 + 12 * data[:, 2]).round(1),
            "pulse": np.where(rng.random(len(ill)) < 0.04, 999, (72 + 8 * data[:, 3]).round()),
            "exercise": np.array(["None", "Weekly", "Daily"])[np.digitize(data[:, 4], [-0.5, 0.5])],
            "diagnosis": np.where(ill, "ill", "well"),
        }
    )
    return frame.to_csv(index=False).encode()
