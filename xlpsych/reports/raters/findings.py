"""The summary's answers, in plain words."""

import numpy as np

from xlpsych.analysis.raters.rubric import RubricFault, RubricFlag
from xlpsych.analysis.raters.study import RaterAnalysis
from xlpsych.analysis.targeting import FAIR_RELIABILITY, GOOD_RELIABILITY
from xlpsych.core.arrays import Ints
from xlpsych.core.raters.habits import Habit, RaterFlag
from xlpsych.reports.shape import Finding, Tone, sentences
from xlpsych.text import Message, Text, shortened

MOST_RATERS = 10  # on the summary
MOST_MOVERS = 3
LEAST_CHANGE = 0.01  # of the scale's length, to be worth naming a student for

_HABITS = {
    Habit.HARSH: "raters_report.harsh",
    Habit.LENIENT: "raters_report.lenient",
    Habit.ERRATIC: "raters_report.erratic",
    Habit.CENTRAL: "raters_report.central",
    Habit.FLAT: "raters_report.flat",
    Habit.CRITERION_BIAS: "raters_report.criterion_bias",
    Habit.GROUP_BIAS: "raters_report.group_bias",
}
_FAULTS = {
    RubricFault.MISFIT: "raters_report.misfit",
    RubricFault.ONE_MARK: "raters_report.one_mark",
    RubricFault.ALIKE: "raters_report.alike",
    RubricFault.UNUSED: "raters_report.unused",
    RubricFault.NARROW: "raters_report.narrow",
    RubricFault.REVERSED: "raters_report.reversed",
}


def habit_sentence(study: RaterAnalysis, flag: RaterFlag) -> Message:
    size = abs(flag.size)
    return Message(
        _HABITS[flag.habit],
        size=size,
        context=shortened(flag.context),
        way=Message("raters_report.higher" if flag.size > 0 else "raters_report.lower"),
        total=_of_total(study, size),
    )


def habits_by_rater(study: RaterAnalysis) -> dict[int, list[RaterFlag]]:
    """Raters with the most to mend come first: the fair scores correct only severity."""
    found: dict[int, list[RaterFlag]] = {}
    for flag in sorted(study.flags, key=lambda flag: (_is_severity(flag), -abs(flag.size))):
        found.setdefault(flag.rater, []).append(flag)
    return {rater: sorted(own, key=lambda flag: flag.habit.value) for rater, own in found.items()}


def about_raters(study: RaterAnalysis) -> list[Finding]:
    names, flagged = study.ratings.raters.labels, habits_by_rater(study)
    found = [*filter(None, [_links(study), _anchors(study)])]
    for rater, flags in list(flagged.items())[:MOST_RATERS]:
        text = sentences(*(habit_sentence(study, flag) for flag in flags))
        found.append(Finding(shortened(names[rater]), text, Tone.CAUTION))
    if more := len(list(flagged)[MOST_RATERS:]):
        found.append(Finding("…", Message("raters_report.more_raters", count=more)))
    rest = [shortened(name) for rater, name in enumerate(names) if rater not in flagged]
    if rest and study.agreement:
        topic = "raters_report.other_raters" if flagged else "raters.raters"
        found.append(Finding(Message(topic), Message("raters_report.sound", names=rest), Tone.GOOD))
    return [*found, *filter(None, [_agreement(study), _reliability(study)])]


def about_students(study: RaterAnalysis) -> list[Finding]:
    return [*filter(None, [_fair_scores(study), _grades(study), _disputes(study)])]


def about_rubric(study: RaterAnalysis) -> list[Finding]:
    found = [_rubric_finding(study, flag) for flag in study.rubric_flags[:MOST_RATERS]]
    if study.joint.solution.bounded:
        found.append(Finding(Message("report_pages.logits"), Message("raters_report.bounded")))
    if study.rubric_flags:
        return found
    sound = Finding(
        Message("raters_report.rubric_page"), Message("raters_report.rubric_sound"), Tone.GOOD
    )
    return [sound, *found]


def student_names(study: RaterAnalysis, students: Ints) -> list[str]:
    return [shortened(study.ratings.students.labels[student]) for student in students]


def _is_severity(flag: RaterFlag) -> bool:
    return flag.habit in (Habit.HARSH, Habit.LENIENT)


def _of_total(study: RaterAnalysis, points: float) -> Text:
    if study.criteria == 1:
        return ""
    top = study.fair.ends[1] * study.criteria
    return Message("raters_report.of_total", points=points * study.criteria, top=round(top, 2))


def _links(study: RaterAnalysis) -> Finding | None:
    sets, names = study.fair.rater_set, study.ratings.raters.labels
    if not sets.any():
        return None
    members = [
        [shortened(names[r]) for r in np.flatnonzero(sets == own)] for own in np.unique(sets)
    ]
    text = sentences(
        Message(
            "raters_report.unlinked", sets=[Message("rasch.group", items=own) for own in members]
        ),
        Message("raters_report.link_them", count=len(study.linking)),
        None if study.agreement else Message("raters_report.assumed_error"),
    )
    return Finding(Message("raters_report.not_linked"), text, Tone.PROBLEM)


def _anchors(study: RaterAnalysis) -> Finding | None:
    held = np.flatnonzero(~np.isnan(study.joint.anchors))
    names = [shortened(study.ratings.raters.labels[rater]) for rater in held]
    return (
        Finding(Message("report.anchors"), Message("raters_report.anchored", names=names))
        if names
        else None
    )


def _agreement(study: RaterAnalysis) -> Finding | None:
    if not study.agreement:
        return None
    scripts = max(own.scripts for own in study.agreement[0])
    text = Message(
        "raters_report.agree",
        count=scripts,
        exact=study.exact_agreement,
        adjacent=study.adjacent_agreement,
    )
    return Finding(Message("raters_report.agreement_page"), text)


def _reliability(study: RaterAnalysis) -> Finding | None:
    if not study.components:
        return None
    one, two, three, now = map(study.reliability, (1, 2, 3, None))
    text = sentences(
        Message("raters_report.reliabilities", one=one, two=two, three=three),
        Message("raters_report.enough", aim=GOOD_RELIABILITY),
    )
    tone = (
        Tone.GOOD
        if now >= GOOD_RELIABILITY
        else Tone.PLAIN
        if now >= FAIR_RELIABILITY
        else Tone.CAUTION
    )
    return Finding(Message("raters_report.reliability"), text, tone)


def _fair_scores(study: RaterAnalysis) -> Finding:
    change = np.nan_to_num(study.fair.score - study.raw)
    change *= np.abs(change) >= LEAST_CHANGE * np.ptp(study.fair.ends)
    movers = [
        own for own in np.argsort(-np.abs(change), kind="stable")[:MOST_MOVERS] if change[own]
    ]
    shown = [
        Message("raters_report.mover", name=name, raw=study.raw[own], fair=study.fair.score[own])
        for own, name in zip(movers, student_names(study, np.array(movers)), strict=True)
    ]
    text = sentences(
        Message("raters_report.use_fair", se=np.nanmedian(study.fair.se)),
        Message("raters_report.movers", students=shown)
        if shown
        else Message("raters_report.no_change"),
        None if study.grades else Message("raters_report.give_cuts"),
    )
    return Finding(Message("raters_report.fair_scores"), text)


def _grades(study: RaterAnalysis) -> Finding | None:
    if not (grades := study.grades):
        return None
    up, down = (np.flatnonzero(way * (grades.level - grades.raw_level) > 0) for way in (1, -1))
    sizes = np.bincount(grades.level, minlength=len(grades.cuts) + 2)[1:].tolist()
    near = int(np.count_nonzero(grades.other))
    text = sentences(
        Message("raters_report.go_up", count=len(up), names=student_names(study, up))
        if up.size
        else None,
        Message("raters_report.go_down", count=len(down), names=student_names(study, down))
        if down.size
        else None,
        None if up.size + down.size else Message("raters_report.no_grade_changes"),
        Message("report.placed", sizes=sizes),
        Message("raters_report.misplaced", high=grades.too_high, low=grades.too_low),
        Message("raters_report.borderline", count=near) if near else None,
    )
    return Finding(
        Message("raters_report.grades"), text, Tone.CAUTION if up.size + down.size else Tone.GOOD
    )


def _disputes(study: RaterAnalysis) -> Finding | None:
    if not study.agreement:
        return None
    topic = Message("raters_report.third_rating")
    if not study.disputes:
        return Finding(topic, Message("raters_report.no_disputes"), Tone.GOOD)
    students = study.ratings.students.element[[dispute.higher for dispute in study.disputes]]
    text = Message(
        "raters_report.disputes", count=len(students), names=student_names(study, students)
    )
    return Finding(topic, text, Tone.CAUTION)


def _rubric_finding(study: RaterAnalysis, flag: RubricFlag) -> Finding:
    names = [shortened(study.ratings.criteria[criterion]) for criterion in flag.criteria]
    is_whole = len(names) in (0, study.criteria)
    topic = (
        Message("raters_report.rubric_page") if is_whole else Message("report.list", parts=names)
    )
    text = Message(
        _FAULTS[flag.fault], levels=[f"{level:g}" for level in flag.levels], size=flag.size
    )
    return Finding(topic, text, Tone.CAUTION)
