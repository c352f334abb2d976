"""The data sheet, the list of parameters, and the list of ratings that the iterations work on."""

import numpy as np

from xlpsych.core.raters.intermediates import RatingList
from xlpsych.core.raters.many_facet import ManyFacetResult
from xlpsych.core.raters.ratings import Ratings, sums
from xlpsych.reports.words import score_decimals
from xlpsych.sheets import styles
from xlpsych.sheets.steps.model import Columns, Matrix, Quantity, Step
from xlpsych.text import Message, Text, say


class Parameters:
    """Each parameter's label and facet; for a threshold, its scale, step and level instead.

    The workbook numbers parameters, students and scales from 1.
    """

    def __init__(self, result: ManyFacetResult) -> None:
        ratings, scales = result.ratings, result.data.scales
        members = [*(facet.labels for facet in ratings.conditions), ratings.criteria]
        further = (facet.name for facet in ratings.further)
        self.facet_names: list[Text] = [
            Message("raters.rater"),
            *further,
            Message("raters.criterion"),
        ]
        self.labels = [label for own in members for label in own]
        self.facet: list[int | None] = [at for at, own in enumerate(members) for _ in own]
        self.elements = len(self.labels)
        self.scale, self.step, self.level = ([0] * self.elements for _ in range(3))
        for number, scale in enumerate(scales, 1):
            key = "raters_steps.threshold_of" if len(scales) > 1 else "raters_steps.threshold"
            for step, level in enumerate(scale.levels[1:].tolist()):
                self.labels.append(say(key, level=level, name=ratings.criteria[scale.criteria[0]]))
                self.facet.append(None)
                self.scale.append(number)
                self.step.append(step)
                self.level.append(level)

    def names(self) -> Quantity:
        return Quantity("", Message("raters_steps.parameter"), self.labels, None, None)


def student_names(ratings: Ratings, name: str = "") -> Quantity:
    return Quantity(name, Message("raters.student"), list(ratings.students.labels), None, None)


def rating_names(ratings: Ratings, name: str = "") -> Quantity:
    """Such as "S01 · R2 · Grammar"; `name` is given where they are first made."""
    facets = (ratings.students, *ratings.conditions)
    rows = zip(*([facet.labels[own] for own in facet.element] for facet in facets), strict=True)
    names = [" · ".join([*row, criterion]) for row in rows for criterion in ratings.criteria]
    formula: str | list[str] = "[rating]"
    if name:
        parts = [f"INDEX([who{at}:all],{{row}})" for at in range(len(facets))]
        pattern = '&" · "&'.join([*parts, "INDEX([label:all],[element{last}])"])
        size, last = len(ratings.criteria), len(facets) - 1
        formula = [pattern.format(row=at // size + 1, last=last) for at in range(len(names))]
    return Quantity(name, Message("raters_steps.rating"), names, formula, None)


def data_step(ratings: Ratings) -> Step:
    facets = (ratings.students, *ratings.conditions)
    headings: list[Text] = [
        Message("raters.student"),
        Message("raters.rater"),
        *(f.name for f in ratings.further),
    ]
    columns = [
        Quantity(f"who{at}", heading, [facet.labels[own] for own in facet.element], None, None)
        for at, (heading, facet) in enumerate(zip(headings, facets, strict=True))
    ]
    decimals = score_decimals(ratings.points)
    columns += [
        Quantity(f"marks{at}", name, ratings.points[:, at], None, decimals, style=styles.INPUT)
        for at, name in enumerate(ratings.criteria)
    ]
    title, purpose = Message("raters_steps.data_title"), Message("raters_steps.data_purpose")
    return Step(
        Message("raters_steps.data"), title, purpose, [Columns("person", columns)], notice="notice"
    )


def preparation_steps(
    result: ManyFacetResult, listed: RatingList, parameters: Parameters
) -> list[Step]:
    return [
        step("raters_steps.parameters_step", _parameters(listed, parameters)),
        step("raters_steps.list_step", _ratings(result, listed, parameters)),
        step("raters_steps.extremes_step", _students(result, listed)),
    ]


def step(key: str, *blocks: Columns | Matrix, **values: object) -> Step:
    """The entry's lines are the sheet's name, its title, its purpose and any equations."""
    name, title, purpose, *equations = say(key, **values).split("\n")
    return Step(name, title, purpose, blocks, equations=equations, notice="notice")


def _parameters(listed: RatingList, parameters: Parameters) -> Matrix:
    def fixed(name: str, key: str, values: object, decimals: int = 0) -> Quantity:
        return Quantity(
            name, Message(key), np.array(values) * 1.0, None, decimals, style=styles.FIXED
        )

    numbers = np.arange(1.0, len(parameters.labels) + 1)
    facet = [0 if own is None else own + 1 for own in parameters.facet]
    return Matrix(
        ("parameter", "other"),
        Quantity("label", "", parameters.labels, None, None),
        Quantity("", "", parameters.labels, None, None),
        Quantity(
            "penalty",
            Message("raters_steps.parameter"),
            listed.penalty,
            None,
            2,
            style=styles.FIXED,
        ),
        right=[
            fixed("number", "raters_steps.number", numbers),
            fixed("facet", "raters_report.facet", facet),
            fixed("free", "raters_steps.free", listed.free),
            fixed("of_scale", "raters_steps.scale", parameters.scale),
            fixed(
                "level",
                "raters.mark",
                parameters.level,
                score_decimals(np.array(parameters.level) * 1.0),
            ),
        ],
    )


def _ratings(result: ManyFacetResult, listed: RatingList, parameters: Parameters) -> Columns:
    ratings, names = result.ratings, parameters.facet_names
    row, criterion = (own.ravel().tolist() for own in np.indices(ratings.points.shape))
    marks, last = ratings.points.ravel(), len(names) - 1

    def number(
        name: str, label: Text, values: object, formula: str | list[str] | None = None
    ) -> Quantity:
        look = styles.BODY if formula else styles.FIXED
        return Quantity(name, label, np.array(values) * 1.0, formula, 0, style=look)

    # By name, so that the data's rows may be sorted. A lookup function would read * as a wildcard.
    student = [
        f"SUMPRODUCT(([students:all]=INDEX([who0:all],{at + 1}))*[student_number:all])"
        for at in row
    ]
    elements = [
        number(
            f"element{facet}",
            names[facet],
            listed.elements[:, facet] + 1,
            [
                f"SUMPRODUCT(([label:all]=INDEX([who{facet + 1}:all],{at + 1}))"
                f"*([facet:all]={facet + 1})*[number:all])"
                for at in row
            ]
            if facet < last
            else None,
        )
        for facet in range(len(names))
    ]
    cells = [
        f"INDEX([marks{column}:all],{at + 1})" for at, column in zip(row, criterion, strict=True)
    ]
    is_free = "*".join(f"INDEX([free:all],MAX(1,[element{facet}]))" for facet in range(len(names)))
    known = "*".join(["[student]", *(f"[element{facet}]" for facet in range(last))])
    ends = np.zeros((2, len(ratings.criteria)))
    for scale in result.data.scales:
        ends[0, scale.criteria] = np.nanmin(ratings.points[:, scale.criteria])
        ends[1, scale.criteria] = np.nanmax(ratings.points[:, scale.criteria])
    sound = [
        f'IF([mark]="",IF({cell}="",0,1),'
        f"IF(AND({known}>0,[mark]>={ends[0, column]:.15g},[mark]<={ends[1, column]:.15g}),0,1))"
        for cell, column in zip(cells, criterion, strict=True)
    ]
    columns = [
        rating_names(ratings, "rating"),
        Quantity(
            "mark",
            Message("raters.mark"),
            marks,
            [f'IF(ISNUMBER({cell}),{cell},"")' for cell in cells],
            score_decimals(marks),
        ),
        number("student", Message("raters.student"), listed.student + 1, student),
        *elements,
        number("scale", Message("raters_steps.scale"), listed.scale + 1),
        number("before", Message("raters_steps.before"), listed.first),
        number("top", Message("raters_steps.top"), listed.top),
        number(
            "usable",
            Message("raters_steps.usable"),
            listed.usable,
            f"IF(AND(ISNUMBER([mark]),{known}>0),{is_free},0)",
        ),
        number(
            "category",
            Message("raters_steps.category"),
            listed.category,
            "IF([usable]=1,SUMPRODUCT(([of_scale:all]=[scale])*([level:all]<=[mark])),0)",
        ),
        number(
            "active",
            Message("raters_steps.active"),
            listed.active,
            "[usable]*INDEX([measured:all],MAX(1,[student]))",
        ),
        number("faulty", Message("raters_steps.faulty"), np.zeros(len(marks)), sound),
    ]
    return Columns("item", columns)


def _students(result: ManyFacetResult, listed: RatingList) -> Columns:
    students = len(result.ratings.students)
    score, most = (
        sums(listed.student, own * listed.usable, students) for own in (listed.category, listed.top)
    )
    of_student = "[student:all],[student_number]"
    columns = [
        student_names(result.ratings, "students"),
        Quantity(
            "student_number",
            Message("raters_steps.number"),
            np.arange(1.0, students + 1),
            None,
            0,
            style=styles.FIXED,
        ),
        Quantity(
            "score", Message("raters_steps.score"), score, f"SUMIFS([category:all],{of_student})", 0
        ),
        Quantity(
            "most",
            Message("raters_steps.most"),
            most,
            f"SUMIFS([top:all],{of_student},[usable:all],1)",
            0,
        ),
        Quantity(
            "measured",
            Message("raters_steps.active"),
            (score > 0) * (score < most) * 1.0,
            "IF(AND([score]>0,[score]<[most]),1,0)",
            0,
        ),
    ]
    return Columns("person", columns)
