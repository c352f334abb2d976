"""Random files through the readers and the jobs. README.md says how to run more."""

import os

import numpy as np
import pytest

from tests.jobs.fuzz import job_trials, outcomes, reader_trials

# Each with its number of seeds in the suite.
TRIALS = {
    job_trials.ratings: 8,
    job_trials.term: 10,
    job_trials.study: 8,
    job_trials.classes_and_slips: 10,
    reader_trials.exports: 20,
    reader_trials.winsteps: 20,
    reader_trials.facets: 20,
    reader_trials.spss: 10,
}


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.__name__)
def test_the_right_points_or_a_clear_refusal(trial):
    outcomes.counts.clear()
    for seed in range(int(os.environ.get("XLPSYCH_FUZZ", TRIALS[trial]))):
        try:
            trial(np.random.default_rng(seed))
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error
    print(f"\n{trial.__name__}:", dict(outcomes.counts))
    assert outcomes.counts["answered"]
