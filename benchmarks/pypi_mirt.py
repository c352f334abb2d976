"""Times PyPI's mirt, with the arguments and output of peers.R: PEER METHOD FILE ROWS."""

import sys
from typing import Any

import mirt
import numpy as np
from mirt.estimation.latent_density import GaussianDensity

from benchmarks.measure import best_times

_, peer, method, file, rows = sys.argv
coded = np.nan_to_num(np.fromfile(file).reshape(int(rows), -1), nan=-1).astype(int)


def rasch() -> Any:
    """Its `fit_mirt(data, "1PL")` holds the abilities' SD at 1, which is another model."""
    density = GaussianDensity(estimate_cov=True)
    estimator = mirt.EMEstimator(latent_density=density, compute_standard_errors=False)
    return estimator.fit(mirt.OneParameterLogistic(coded.shape[1]), coded).model.difficulty


def two_pl() -> Any:
    """Plain EM has a compiled loop, which is faster on small data; SQUAREM is faster on large."""
    errors = method == "2PL with SEs"
    accelerate: Any = "squarem" if peer == "SQUAREM" else "none"
    tolerance = 1e-8 if method == "2PL to 1e-8" else 1e-4  # its default
    model: Any = mirt.fit_mirt(
        coded, "2PL", compute_standard_errors=errors, accelerate=accelerate, tol=tolerance
    ).model
    return np.append(model.discrimination, -model.discrimination * model.difficulty)


def item_analysis() -> Any:
    found = mirt.traditional(coded)
    return np.append(found.alpha, found.discrimination)


fit = {"Rasch MML": rasch, "Item analysis": item_analysis}.get(method, two_pl)
answers: list[Any] = []
print("ready", flush=True)
[seconds] = best_times(lambda: answers.append(fit()))
print(seconds, *answers[-1], sep="\n")
