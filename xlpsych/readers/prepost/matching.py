"""The students of a pretest and a posttest, matched by id."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xlpsych.core.arrays import Ints
from xlpsych.readers.attempts import id_form, repeated_ids, settle_attempts
from xlpsych.readers.options import Options
from xlpsych.readers.reading import Reading
from xlpsych.text import InputError, Message, shortened


class Pair(NamedTuple):
    """Both tests, each with its `matched` students first and in the same order."""

    before: Reading
    after: Reading
    matched: int


def matched_by_id(before: Reading, after: Reading, options: Options) -> Pair:
    before, after = (settle_attempts(test, options.attempts) for test in (before, after))
    places = []
    for test, view in ((before, before.views[0]), (after, after.views[-1])):
        if (ids := test.responses.persons) is None:
            raise InputError("reading.no_ids", name=view.name)
        if repeats := repeated_ids(ids):
            raise InputError("reading.repeats", ids=[shortened(ids[found[0]]) for found in repeats])
        places.append({id_form(text): person for person, text in enumerate(ids) if text})
    shared = [form for form in places[0] if form in places[1]]
    if not shared:
        first, second = (list(test.responses.person_names()[:3]) for test in (before, after))
        raise InputError("reading.no_match", pre=first, post=second)
    notes = [note for note in after.account if note.key.startswith("account.repeats")]
    tests = []
    for test, own, key in zip((before, after), places, ("only_pre", "only_post"), strict=True):
        kept: Ints = np.array([own[form] for form in shared])
        alone = np.delete(np.arange(len(test.responses.values)), kept)
        if alone.size:
            ids = test.responses.persons or []
            who = [ids[i] or test.responses.person_place(i) for i in alone.tolist()]
            notes.append(Message(f"account.{key}", count=len(who), ids=who))
        tests.append(test.of_persons(np.append(kept, alone)))
    _check_names(tests[0], tests[1], len(shared))
    before = tests[0].noting("account.matched", count=len(shared))
    return Pair(replace(before, account=(*before.account, *notes)), tests[1], len(shared))


def _check_names(before: Reading, after: Reading, matched: int) -> None:
    """Row numbers match as ids do, but pair different students."""
    ids = before.responses.person_names()[:matched]
    rows = zip(ids, before.names or [], after.names or [], strict=False)
    differ = [(i, a, b) for i, a, b in rows if a and b and sorted(id_form(a)) != sorted(id_form(b))]
    if 2 * len(differ) > matched:
        who, first, second = differ[0]
        raise InputError(
            "reading.other_names", person=who, pre=shortened(first), post=shortened(second)
        )
