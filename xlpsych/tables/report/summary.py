"""The first screen's verdicts: what was read, how reliable the test is, whether it suits."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

import numpy as np

from xlpsych.readers.occasions import occasion
from xlpsych.tables.report.flags import FEWEST, Flag
from xlpsych.tables.report.forms import Form, scattered
from xlpsych.tables.report.part import ENOUGH_PERSONS, Part
from xlpsych.tables.report.shape import Figure, Finding, Tone, sentences
from xlpsych.text import Message

HIGH, GOOD, FAIR = 0.9, 0.8, 0.7
HARD, EASY = 0.35, 0.85  # the mean score, as a share of its range
CROWDED = 0.2  # the share of students at one end


def figures(parts: Sequence[Part], flagged: int) -> list[Figure]:
    """Separate scales have no common mean or reliability."""
    items = {name for part in parts for name in part.names} if len(parts) > 1 else parts[0].names
    counts = [
        Figure(Message("report.students"), sum(int(part.present.sum()) for part in parts)),
        Figure(Message("report.items"), len(items)),
    ]
    look = Figure(Message("report.look_at"), flagged if _largest(parts) >= FEWEST else np.nan)
    if len(parts) > 1:
        return [*counts, Figure(Message("report.scales"), len(parts)), look]
    part = parts[0]
    if part.model == "rasch":
        mean = Figure(Message("report.mean_percent"), 100 * float(np.nanmean(part.share)))
    elif part.ratings:
        mean = Figure(Message("report.mean_rating"), _mean_rating(part), 2)
    else:
        mean = Figure(Message("report.mean_score"), float(np.nanmean(part.score)), 1)
    alpha = part.classical.alpha if counts[0].value >= FEWEST else np.nan
    return [*counts, mean, Figure(Message("report.reliability"), np.maximum(alpha, 0), 2), look]


def what_was_read(part: Part, forms: list[Form]) -> Finding:
    low, high = part.ends
    kind = "right_wrong" if part.model == "rasch" else "ratings" if part.ratings else "marks"
    persons, absent = int(part.present.sum()), int((~part.present).sum())
    gaps = sum(int((~part.answered[form.persons][:, form.items]).sum()) for form in forms)
    text = sentences(
        Message(
            f"report.read_{kind}",
            persons=persons,
            items=len(part.names),
            low=float(np.nanmin(low)),
            high=float(np.nanmax(high)),
        ),
        Message("report.gaps", count=gaps) if gaps else None,
        Message("report.compare_scaled") if part.result and scattered(part, forms) else None,
        Message("report.absent", count=absent) if absent else None,
        Message("report.tiny", fewest=FEWEST) if persons < FEWEST and not part.stored else None,
    )
    return Finding(Message("report.read"), text)


def two_occasions(part: Part) -> Finding | None:
    """A pretest and a posttest side by side are seldom meant to be added up."""
    said = Counter(map(occasion, part.names))
    # In T1, T2, T3... the first two are no occasions.
    fewest = 1 if said["pre"] + said["post"] == len(part.names) else max(2, len(part.names) / 4)
    if min(said["pre"], said["post"]) < fewest:
        return None
    return Finding(Message("report.occasions"), Message("report.use_prepost"), Tone.CAUTION)


def reliability(part: Part) -> Finding:
    found, topic = part.classical.reliability, Message("report.reliability")
    if found.persons < FEWEST:
        return Finding(topic, Message("report.reliability_too_few"))
    if found.why_not:
        return Finding(topic, Message("report.reliability_unknown"), Tone.CAUTION)
    alpha = round(max(found.alpha, 0), 2)
    grade = (
        "high" if alpha >= HIGH else "good" if alpha >= GOOD else "fair" if alpha >= FAIR else "low"
    )
    low, high = np.clip(np.nan_to_num(found.interval()), 0, 1).tolist()
    needed = ceil(found.length * GOOD * (1 - alpha) / (max(alpha, 0.01) * (1 - GOOD)))
    text = sentences(
        Message(f"report.reliability_{grade}", alpha=alpha),
        Message("report.sem", sem=found.sem),
        Message("report.lengthen", items=needed) if 0.4 <= alpha < FAIR else None,
        Message("report.alpha_range", low=low, high=high) if high - low > 0.1 else None,
    )
    return Finding(topic, text, {"fair": Tone.PLAIN, "low": Tone.CAUTION}.get(grade, Tone.GOOD))


def targeting(part: Part) -> Finding | None:
    share = part.share[~np.isnan(part.share)]
    if len(share) < 2:
        return None
    mean, top, bottom = float(share.mean()), int((share == 1).sum()), int((share == 0).sum())
    crowd = max(2, CROWDED * len(share))
    suits = (
        "easy" if mean > EASY or top > crowd else "hard" if mean < HARD or bottom > crowd else ""
    )
    kind = "ratings" if part.ratings else "test"
    text = sentences(
        Message(f"report.{kind}_{suits or 'suits'}", share=mean, mean=_mean_rating(part)),
        Message("report.at_top", count=top) if top and suits == "easy" else None,
        Message("report.at_bottom", count=bottom) if bottom and suits == "hard" else None,
    )
    topic = Message("report.spread" if part.ratings else "report.targeting")
    return Finding(topic, text, Tone.CAUTION if suits else Tone.GOOD)


def flagged_items(part: Part, flags: Sequence[Flag]) -> list[Finding]:
    """One finding for an item, with its most urgent reason."""
    first: dict[int, Flag] = {}
    for flag in flags:
        first.setdefault(flag.item, flag)
    return [Finding(part.title(item), flag.reason, flag.tone) for item, flag in first.items()]


def nothing_flagged(parts: Sequence[Part]) -> Finding:
    persons = _largest(parts)
    if persons < FEWEST:
        why = Message("report.items_not_checked", fewest=FEWEST)
        return Finding(Message("report.not_judged"), why)
    topic = Message("report.none")
    caveat = Message("report.only_large_faults") if persons < ENOUGH_PERSONS else None
    return Finding(topic, sentences(Message("report.items_fine"), caveat), Tone.GOOD)


def hardest_items(part: Part, flags: Sequence[Flag]) -> Finding | None:
    """What to go over in class: the sound items that most students missed."""
    ease = part.ease.copy()
    ease[[flag.item for flag in flags]] = np.nan
    items = [item for item in np.argsort(ease, kind="stable")[:3].tolist() if ease[item] < 0.5]
    if part.ratings or not items or part.present.sum() < 2:
        return None
    listed = [Message("report.with_share", item=part.title(i), share=float(ease[i])) for i in items]
    return Finding(Message("report.hardest"), Message("report.go_over", items=listed))


def _largest(parts: Sequence[Part]) -> int:
    return max(int(part.present.sum()) for part in parts)


def _mean_rating(part: Part) -> float:
    return float(np.nansum(part.score) / part.classical.count.sum())
