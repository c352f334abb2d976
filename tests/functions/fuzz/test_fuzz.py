"""Random inputs through every worksheet function: a right answer or a true refusal.

XLPSYCH_FUZZ sets the number of seeds; README.md has a longer run.
"""

import os

import numpy as np
import pytest

from tests.functions.fuzz import calls, other_trials, rasch_trials, rater_trials
from xlpsych.functions import FUNCTIONS

SEEDS = int(os.environ.get("XLPSYCH_FUZZ", "25"))
TRIALS = [
    *(rasch_trials.papers, rasch_trials.right_or_wrong, rasch_trials.graded),
    *(rasch_trials.groups, rasch_trials.links, rater_trials.raters),
    *(other_trials.marginal, other_trials.known_abilities, other_trials.abilities),
    *(other_trials.pass_marks, other_trials.sections, other_trials.compared_groups),
    *(other_trials.classical, other_trials.true_scores, other_trials.answers, other_trials.slips),
]


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.__name__)
def test_a_right_answer_or_a_true_refusal(trial):
    calls.counts.clear()
    for seed in range(SEEDS):
        try:
            trial(np.random.default_rng(seed))
        except AssertionError as error:
            raise AssertionError(f"seed {seed}") from error
    print(f"\n{trial.__name__}: {SEEDS} inputs", dict(sorted(calls.counts.items())))
    assert any(outcome == "answered" for _, outcome in calls.counts)


def test_every_function_has_a_trial_of_its_own():
    calls.counts.clear()
    for trial in TRIALS[:-1]:
        for seed in range(6):
            trial(np.random.default_rng(seed))
    assert {name for name, _ in calls.counts} == set(FUNCTIONS)
