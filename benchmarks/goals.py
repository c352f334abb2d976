"""What xlpsych aims at. The sections say which measurements bear on each goal."""

from enum import Enum


class Goal(Enum):
    """Its words, whether a value must be at least or at most the bound, the bound and its unit."""

    JMLE = "JMLE over the fastest peer, from 10,000 x 100", "at least", 150, "x"
    JMLE_BLANKS = "JMLE with blanks or booklets, likewise", "at least", 50, "x"
    PROX = "PROX, likewise", "at least", 50, "x"
    CML = "CML, likewise", "at least", 50, "x"
    MML = "Rasch MML, likewise", "at least", 250, "x"
    MML_BLANKS = "Rasch MML with blanks or booklets, likewise", "at least", 50, "x"
    PCM = "Partial credit, likewise", "at least", 50, "x"
    TWO_PL = "2PL, likewise", "at least", 20, "x"
    CLASS_REPORT = (
        "A class's whole report over starting Python and its libraries",
        "at most",
        1.3,
        "x",
    )
    YEAR_REPORT = "A whole report at 1,200 x 60, likewise", "at most", 1.5, "x"
    STEPS = "`steps jmle` at 1,200 x 60, likewise", "at most", 6, "x"
    CORRECTION = "A correction on the page at 1,200 x 60, over the command", "at most", 0.5, "x"
    CELLS = "JMLE and PROX in cells over making the array, from 10,000 x 100", "at most", 2, "x"
    START = "A cold `--help` or first function over importing numpy", "at most", 3, "x"
    MEMORY = "A fit's peak memory over its matrix, from 10,000 x 100", "at most", 3, "x"
    STUDENTS = "Students that every method takes", "at least", 200_000, ""
    ITEMS = "Items that every method takes", "at least", 2_000, ""
    RESPONSES = "Cells that every method takes", "at least", 20_000_000, ""
    REFUSAL = "A refusal past a limit, with memory capped", "at most", 2, " s"
    MORE_STUDENTS = "Time for ten times the students, where a call is slow", "at most", 15, "x"
    MORE_ITEMS = "For ten times the items, less the method's own order", "at most", 15, "x"
    MORE_MEMORY = "Memory for ten times the students or items, likewise", "at most", 15, "x"
    CALC = "JMLE and PROX in Calc over only receiving, from 1,200 x 60", "at most", 1.5, "x"
    COM = "A call through COM over only receiving, from 1,200 x 60", "at most", 1.5, "x"
    READING = (
        "Reading over only parsing (for CSV, into an array), at 100,000 x 100",
        "at most",
        2,
        "x",
    )
    REPORT = "A report over openpyxl's plain cells", "at most", 2, "x"

    def __init__(self, words: str, side: str, bound: float, unit: str) -> None:
        self.words, self.side, self.bound, self.unit = words, side, bound, unit

    def shortfall(self, value: float) -> float:
        """Above 0 where the value misses the goal."""
        return self.bound - value if self.side == "at least" else value - self.bound
