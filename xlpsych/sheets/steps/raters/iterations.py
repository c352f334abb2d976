"""Each iteration's two sheets: what the model expects of every rating, and Newton's step."""

from collections.abc import Sequence
from dataclasses import replace

from xlpsych.core.arrays import Floats
from xlpsych.core.raters.intermediates import LONGEST_STEP, NEVER, FacetIterate, RatingList
from xlpsych.core.raters.ratings import Ratings
from xlpsych.sheets import styles
from xlpsych.sheets.steps.model import Columns, Quantity, Step
from xlpsych.sheets.steps.raters.preparation import Parameters, rating_names, step, student_names
from xlpsych.text import Message, Text


def iteration_steps(
    ratings: Ratings, listed: RatingList, parameters: Parameters, history: Sequence[FacetIterate]
) -> list[Step]:
    """The first two and the last are shown. Those between only repeat them, and are hidden."""
    names, steps = rating_names(ratings), []
    for number, iterate in enumerate(history, 1):
        own = _Iteration(number, iterate, parameters)
        expected = Columns("item", [names, *own.of_ratings(listed)])
        tables = (
            Columns("parameter", [parameters.names(), *own.of_parameters()]),
            Columns("person", [student_names(ratings), *own.of_students()]),
        )
        both = (
            step("raters_steps.expect_step", expected, number=number),
            step("raters_steps.update_step", *tables, number=number, longest=LONGEST_STEP),
        )
        is_shown = number in (1, 2, len(history))
        steps += [replace(one, listed=is_shown, hidden=not is_shown) for one in both]
    return steps


class _Iteration:
    """In names and formulas, ~ is this iteration's number and ^ the last one's."""

    def __init__(self, number: int, iterate: FacetIterate, parameters: Parameters) -> None:
        self.number, self.iterate, self.parameters = number, iterate, parameters
        self.size = len(parameters.labels)
        longest = "MAX(MAX([step~:all]),-MIN([step~:all]),MAX([move~:all]),-MIN([move~:all])"
        self.share = f"{LONGEST_STEP}/{longest},{LONGEST_STEP})"

    def of_ratings(self, listed: RatingList) -> list[Quantity]:
        found, steps = self.iterate, range(int(listed.top.max()))
        facets = range(len(self.parameters.facet_names))
        logit = "-".join(
            [
                "INDEX([ability^:all],[student])",
                *(f"INDEX([value^:all],[element{f}])" for f in facets),
            ]
        )
        started = self.number > 1  # every measure starts at 0

        def each(name: str, key: str, table: Floats, formulas: Sequence[str]) -> list[Quantity]:
            return [
                self._column(f"{name}{k}_~", Message(key, k=k + 1), table[:, k], formulas[k])
                for k in steps
            ]

        def odds(k: int) -> str:
            threshold = f"-INDEX([value^:all],[before]+{k + 1})" * started
            return f"IF([top]>{k},{f'[odds{k - 1}_~]+' * (k > 0)}[logit~]{threshold},{NEVER})"

        def onward(name: str, k: int) -> str:
            return f"SUM([{name}{k}_~]:[{name}{steps[-1]}_~])"

        tails = [f"SUMPRODUCT(EXP([odds{k}_~]:[odds{steps[-1]}_~]))" for k in steps]
        passing = [f"[active]*{tail}/(1+{tails[0]})" for tail in tails]
        covariance = [f"{onward('pass', k)}+[pass{k}_~]*({k}-[expected~])" for k in steps]
        return [
            self._column(
                "logit~",
                Message("raters_steps.logit"),
                found.logit,
                f"IFERROR({logit},0)" if started else "0",
            ),
            *each("odds", "raters_steps.odds", found.log_odds, [*map(odds, steps)]),
            *each("pass", "raters_steps.passing", found.passing, passing),
            self._column(
                "expected~", Message("raters_steps.expected"), found.expected, onward("pass", 0)
            ),
            *each("cov", "raters_steps.covariance", found.covariance, covariance),
            self._column("variance~", Message("raters.variance"), found.variance, onward("cov", 0)),
            self._column(
                "residual~",
                Message("raters.residual"),
                found.residual,
                "[active]*[category]-[expected~]",
            ),
        ]

    def of_parameters(self) -> list[Quantity]:
        found, every = self.iterate, range(self.size)
        pull = "-SUMPRODUCT([penalty_column]*[value^:all])" if self.number > 1 else ""
        gradient = [
            f"SUMPRODUCT([across{j}_~:all],[own_residual~:all],[inverse~:all])-[excess~]"
            + pull.replace("[penalty_column]", f"INDEX([penalty:all],0,{j + 1})")
            for j in every
        ]
        matrix = f"[h0_~:1]:[h{every[-1]}_~:{self.size}]"
        newton = f"SUMPRODUCT(MMULT(MINVERSE({matrix}),[gradient~:all])*([number:all]=[number]))"
        old = "[value^]+" * (self.number > 1)
        return [
            self._column(
                "value~",
                Message("raters_steps.new"),
                found.parameters,
                f"{old}[step~]*{self.share}",
                True,
            ),
            self._column(
                "excess~",
                Message("raters.residual"),
                found.parameter_residual,
                [*map(self._excess, every)],
            ),
            self._column("gradient~", Message("raters_steps.gradient"), found.gradient, gradient),
            self._column("step~", Message("raters_steps.step"), found.step, newton),
            *(
                self._column(
                    f"h{j}_~",
                    self._heading("H", j),
                    found.matrix[:, j],
                    [self._reduced(i, j) for i in every],
                )
                for j in every
            ),
        ]

    def of_students(self) -> list[Quantity]:
        found, own = self.iterate, "[student:all],[student_number]"
        across = f"[across0_~]:[across{self.size - 1}_~]"
        move = f"([own_residual~]+SUMPRODUCT(MMULT({across},[step~:all])))*[inverse~]"
        old = "[ability^]+" * (self.number > 1)
        inverse = f"IF([measured]=1,1/SUMIFS([variance~:all],{own}),0)"
        return [
            self._column(
                "ability~",
                Message("raters_steps.new"),
                found.ability,
                f"{old}[move~]*{self.share}",
                True,
            ),
            self._column(
                "own_residual~",
                Message("raters.residual"),
                found.student_residual,
                f"SUMIFS([residual~:all],{own})",
            ),
            self._column(
                "inverse~", Message("raters_steps.inverse"), found.student_variance, inverse
            ),
            self._column("move~", Message("raters_steps.step"), found.move, move),
            *(
                self._column(
                    f"across{j}_~",
                    self._heading("B", j),
                    found.across[:, j],
                    self._with_score(j, own),
                )
                for j in range(self.size)
            ),
        ]

    def _ratings_of(self, j: int) -> str:
        """SUMIFS' condition for the ratings that have parameter j."""
        facet = self.parameters.facet[j]
        return (
            f"[scale:all],{self.parameters.scale[j]}"
            if facet is None
            else f"[element{facet}:all],{j + 1}"
        )

    def _with_score(self, j: int, among: str) -> str:
        """The covariance of parameter j's statistic with the score of the ratings `among`."""
        term = "variance" if j < self.parameters.elements else f"cov{self.parameters.step[j]}_"
        return f"SUMIFS([{term}~:all],{self._ratings_of(j)},{among})"

    def _excess(self, j: int) -> str:
        own, k = self._ratings_of(j), self.parameters.step[j]
        if j < self.parameters.elements:
            return f"SUMIFS([residual~:all],{own})"
        return f'SUMIFS([active:all],{own},[category:all],">{k}")-SUMIFS([pass{k}_~:all],{own})'

    def _reduced(self, i: int, j: int) -> str:
        parameters = self.parameters
        if i > j:
            return f"[h{i}_~:{j + 1}]"  # the matrix is symmetric
        if i < parameters.elements:
            information = self._with_score(j, self._ratings_of(i))
        elif parameters.scale[i] == parameters.scale[j]:
            lower, upper = (f"[pass{parameters.step[own]}_~:all]" for own in (i, j))
            information = f"SUMPRODUCT(([scale:all]={parameters.scale[i]})*{upper}*(1-{lower}))"
        else:
            information = "0"
        students = f"SUMPRODUCT([across{i}_~:all],[across{j}_~:all],[inverse~:all])"
        return f"{information}-{students}+INDEX([penalty:all],{i + 1},{j + 1})"

    def _heading(self, matrix: str, j: int) -> str:
        return f"{matrix}: {self.parameters.labels[j]}"

    def _column(
        self,
        name: str,
        label: Text,
        values: Floats,
        formula: str | Sequence[str],
        is_result: bool = False,
    ) -> Quantity:
        def own(text: str) -> str:
            return text.replace("~", str(self.number)).replace("^", str(self.number - 1))

        formulas = own(formula) if isinstance(formula, str) else [*map(own, formula)]
        return Quantity(
            own(name), label, values, formulas, style=styles.RESULT if is_result else styles.BODY
        )
