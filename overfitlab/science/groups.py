"""Tables whose rows come in groups, and so are not independent."""

import numpy as np

from overfitlab.science.datasets import Rows


def patient_visits(
    patients: int, visits: int, seed: int, visit_noise: float = 0.4
) -> tuple[Rows, np.ndarray]:
    """One row per visit, patient by patient, and each row's patient number.

    A visit measures the patient's own 12 numbers, plus noise. The diagnosis belongs to the
    patient: it is half the first number and half chance. The other 11 only say who they are.
    """
    rng = np.random.default_rng(seed)
    profile = rng.normal(size=(patients, 12))
    ill = (profile[:, 0] + rng.normal(size=patients) > 0).astype(int)
    patient = np.repeat(np.arange(patients), visits)
    data = profile[patient] + rng.normal(scale=visit_noise, size=(len(patient), 12))
    return Rows(data, ill[patient]), patient
