"""Whether items' names say which questions they are, or only where they stand in a test."""

import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

FEWEST_OWN = 2  # items under a stem, or missing from a count, to show a design
SKIPPED_SHARE = 0.25  # fewer missing numbers may be items that the teacher deleted

_LAST_NUMBER = re.compile(r"(.*?)(\d{1,9})(\D*)")
_SHORT = re.compile(r"\D{0,12}\d+(\W+\d+)*\W*\w?\W*")
_LETTER = re.compile(r"\W*[a-zア-ン]\W*|[大小設問第]*[一二三四五六七八九十]+問?")
_SUM = re.compile(r"\d[+×÷*=^]")  # "7×8" is the question itself


def only_numbered(ours: Collection[str], theirs: Collection[str]) -> bool:
    """Whether two forms share their `comparable` names merely because both count their items.

    They do not if most of those names are words, or if the numbers show a design: Q25 to Q60
    beside Q1 to Q36, or a common C1 to C10 beside A1 to A20 and B1 to B20.
    """
    return _only_numbered(frozenset(ours), frozenset(theirs))


@lru_cache(maxsize=64)  # every pair of files is compared, and most have the same headings
def _only_numbered(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    first, second = _places(ours), _places(theirs)
    shared = ours & theirs
    if 2 * len(shared & (first.keys() | second.keys())) <= len(shared):
        return False
    a, b = set(first.values()), set(second.values())
    return not (_skips(a, b) or _skips(b, a) or (_has_own_stem(a, b) and _has_own_stem(b, a)))


def _places(names: Collection[str]) -> dict[str, tuple[str, int]]:
    """The stem and number of each name that is no more than that."""
    patterns = {name: re.sub(r"\d+", "0", name) for name in names}
    uses = Counter(patterns.values())
    places = {name: ("", 0) for name in names if _LETTER.fullmatch(name)}
    for name, pattern in patterns.items():
        is_counted = (uses[pattern] > 1 or _SHORT.fullmatch(name)) and not _SUM.search(name)
        if is_counted and (parts := _LAST_NUMBER.fullmatch(name)):
            places[name] = parts[1], int(parts[2])
    return places


def _skips(ours: set[tuple[str, int]], theirs: set[tuple[str, int]]) -> bool:
    last = dict(sorted(ours))
    skipped = sum(number < last.get(stem, 0) for stem, number in theirs - ours)
    return skipped >= FEWEST_OWN and skipped > SKIPPED_SHARE * len(theirs)


def _has_own_stem(ours: set[tuple[str, int]], theirs: set[tuple[str, int]]) -> bool:
    stems = {stem for stem, _ in theirs}
    return sum(stem not in stems for stem, _ in ours) >= FEWEST_OWN
