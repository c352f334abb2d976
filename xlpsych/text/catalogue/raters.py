"""Ratings by several raters: refusals, the tables' headings, and the functions' help."""

from xlpsych.text.place import At

TEXT = {
    "all_extreme": (
        "No marks are left once the students, raters and criteria with only the top mark or only the lowest are set aside, so the raters cannot be measured. Add more students' scripts, with marks in between.",
        "最高点だけ、または最低点だけの学生・評価者・観点を除くと評点が残らないため、評価者を測定できません。中間の評点がついた答案を増やしてください。",
    ),
    "one_student": (
        "There is only one student, so the raters cannot be compared. Add the other students' marks.",
        "学生が1人だけなので、評価者を比較できません。ほかの学生の評点も加えてください。",
    ),
    "no_convergence": (
        "The estimates do not settle on these ratings. Check the marks and any anchors for slips, or merge levels that are seldom used.",
        "この評点では推定値が収束しません。評点やアンカーに入力ミスがないか確かめるか、ほとんど使われていない段階をまとめてください。",
    ),
    "no_shared_script": (
        "No script has marks from two raters, so their agreement is unknown. Have some scripts marked twice, and give each student the same ID in both rows.",
        "2人の評価者が採点した答案がないため、一致度は求められません。一部の答案を2人で採点し、どちらの行にも同じ学生IDを入れてください。",
    ),
    "few_shared_scripts": (
        "This needs at least {least} scripts that two raters marked on every criterion. Have more scripts marked twice.",
        "2人の評価者がすべての観点を採点した答案が{least}件以上必要です。2人で採点する答案を増やしてください。",
    ),
    "no_raters": (
        "The data do not say who rated whom. Give each row a student and a rater.",
        "誰が誰を評価したのかがデータにありません。各行に学生と評価者を入れてください。",
    ),
    "no_marks": (
        "There are no marks. Type them in first.",
        "評点がありません。先に評点を入力してください。",
    ),
    "no_student": (
        "There are marks in {place}, but no student. Type the student's ID, or delete the row.",
        "{place}に評点がありますが、学生が空欄です。学生のIDを入力するか、その行を削除してください。",
    ),
    "no_rater": (
        "There are marks in {place}, but no rater. Type the rater's name, or delete the row.",
        "{place}に評点がありますが、評価者が空欄です。評価者の名前を入力するか、その行を削除してください。",
    ),
    "single_rater": (
        "There is only one rater, \"{rater}\", from {place} on, and raters can only be compared with each other. Add the other raters' marks, or use the test report for one rater's.",
        "{place}以降、評価者は「{rater}」の1人だけなので、評価者どうしを比べられません。ほかの評価者の評点を加えてください。1人だけの評点には、テスト分析レポートを使ってください。",
    ),
    "rated_twice": (
        '"{rater}" rates "{student}" twice: in {first} and in {place}.',
        "「{rater}」が「{student}」を2回評価しています（{first}と{place}）。",
    ),
    "twice": (
        '{message} Correct or delete one. If they are different pieces of work, add a column headed "Task".',
        "{message}どちらかを直すか削除してください。別の課題であれば、「課題」という見出しの列を加えてください。",
    ),
    "off_scale": (
        'The mark {value:g} in {place} is off the scale: the others run from {low:g} to {high:g}. Correct it, or empty the cell if there is no mark. If it is right, put the top mark in the heading, as in "Content (10)".',
        "{place}の評点 {value:g} は尺度の範囲外です（ほかの評点は {low:g}〜{high:g}）。直すか、評点がなければ空欄にしてください。正しい値であれば、「内容 (10)」のように見出しに満点を書いてください。",
    ),
    "off_stated_scale": (
        "The mark {value:g} in {place} is off the scale, which runs from {low:g} to {high:g}. Correct it, or empty the cell if there is no mark.",
        "{place}の評点 {value:g} は尺度の範囲（{low:g}〜{high:g}）を外れています。直すか、評点がなければ空欄にしてください。",
    ),
    "one_mark": (
        "Every student has the same marks, so there is nothing to compare. Check that these are the columns with the marks.",
        "全員の評点が同じなので、比べるものがありません。評点の列かどうか確かめてください。",
    ),
    "too_many": (
        "There are {elements:,} raters, tasks and occasions, and {criteria:,} criteria. The limits are {most:,} and {most_criteria:,}. Check that students and raters have not changed places, or analyse the ratings in parts.",
        "評価者・課題・時期が合わせて{elements:,}、観点が{criteria:,}あります。上限はそれぞれ{most:,}と{most_criteria:,}です。学生と評価者が入れ替わっていないか確かめるか、分けて分析してください。",
    ),
    "no_severities": (
        "The anchors hold no severity. Give raters' names with their severities beside them, the table of RATER_MEASURES, or an earlier raters report.",
        "アンカーに厳しさの値がありません。評価者の名前と厳しさを並べた2列、RATER_MEASURES の表、または以前の評価者分析レポートを指定してください。",
        At("anchors"),
    ),
    "bad_severity": (
        "Row {row} of the anchors repeats a rater, or has no severity in logits. Give each rater one row, with a number such as -0.45.",
        "アンカーの{row}行目は、評価者が重複しているか、厳しさがロジットの数値ではありません。評価者ごとに1行とし、-0.45 のような数値を入れてください。",
        At("anchors"),
    ),
    "no_anchor_matches": (
        "No rater here has the name of an anchor. The raters here are {here}; the anchors are {there}. Spell the names as before.",
        "アンカーと同じ名前の評価者がいません。今回の評価者は {here}、アンカーは {there} です。前回と同じ表記にしてください。",
        At("anchors"),
    ),
    "range_shape": (
        '"{argument}" needs a heading row, then a row for each script and rater: the student, the rater, and a column for each criterion.',
        "「{argument}」には、見出しの行と、答案×評価者ごとの行（学生、評価者、各観点の評点の順）が必要です。",
    ),
    "side_by_side": (
        "The raters stand side by side, and this function needs a row for each script and rater: student, rater, marks. Rearrange them, or use the raters report, which reads this layout.",
        "評価者が横に並んでいます。この関数には、答案×評価者ごとの行（学生、評価者、評点の順）が必要です。並べ替えるか、この形式も読める評価者分析レポートを使ってください。",
    ),
    "row_per_rating": (
        "The criteria run down {place}, and this function needs a column for each. Rearrange them, or use the raters report, which reads this layout.",
        "観点が{place}に縦に並んでいます。この関数には観点ごとの列が必要です。並べ替えるか、この形式も読める評価者分析レポートを使ってください。",
    ),
    "total_column": (
        "The totals in {place} are no criterion. Leave that column out of the range.",
        "{place}は合計で、観点ではありません。その列を範囲から外してください。",
    ),
    "total_row": (
        "There is no student in {place}. Leave that row out of the range.",
        "{place}は学生の行ではありません。その行を範囲から外してください。",
    ),
    "bad_count": (
        '"{argument}" must be a whole number, 1 or more.',
        "「{argument}」には1以上の整数を指定してください。",
    ),
    # Headings and statuses. Stored reports are read by the first two: see cells/severities.py.
    "rater": ("Rater", "評価者"),
    "severity": ("Severity", "厳しさ"),
    "raters": ("Raters", "評価者"),
    "student": ("Student", "学生"),
    "criterion": ("Criterion", "観点"),
    "criteria": ("Criteria", "観点"),
    "mark": ("Mark", "評点"),
    "count": ("Count", "評点の数"),
    "percent": ("% of all", "割合（%）"),
    "mean": ("Mean", "平均"),
    "fair_mean": ("Fair mean", "調整平均"),
    "agreement": ("Agreement", "一致率"),
    "expected_agreement": ("Expected agreement", "期待一致率"),
    "threshold": ("Threshold {number}", "閾値{number}"),
    "fair_score": ("Fair score", "調整得点"),
    "raw_mean": ("Raw mean", "素点の平均"),
    "measure_se": ("Measure SE", "推定値の標準誤差"),
    "no_ratings": ("no ratings", "評点なし"),
    "not_linked": ("not linked: set {number}", "連結なし：第{number}群"),
    "approximate": ("approximate: no finite estimate", "近似値（有限の推定値なし）"),
    "total": ("Total", "合計"),
    "scripts": ("Scripts", "答案数"),
    "exact": ("Exact agreement", "完全一致率"),
    "adjacent": ("Adjacent agreement", "隣接一致率"),
    "kappa": ("Weighted kappa", "重み付きκ"),
    "icc_one_way": ("ICC(1,1)", "ICC(1,1)"),
    "icc_agreement": ("ICC(2,1)", "ICC(2,1)"),
    "icc_consistency": ("ICC(3,1)", "ICC(3,1)"),
    "alpha_interval": ("Krippendorff's alpha", "Krippendorff のα"),
    "alpha_ordinal": ("Ordinal alpha", "順序尺度のα"),
    "source": ("Source", "変動要因"),
    "variance": ("Variance", "分散"),
    "student_rater": ("Student x rater", "学生×評価者"),
    "student_criterion": ("Student x criterion", "学生×観点"),
    "rater_criterion": ("Rater x criterion", "評価者×観点"),
    "residual": ("Residual", "残差"),
    "g": ("G", "G係数"),
    "phi": ("Phi", "Φ係数"),
    "raters_a_script": ("Raters a script", "答案あたりの評価者数"),
    "criteria_a_script": ("Number of criteria", "観点の数"),
    "rows_used": ("Rows used", "使用した行数"),
    # The worksheet functions.
    "rater_measures_help": (
        "Each rater's severity, fit and agreement, by the many-facet Rasch model. A higher severity is harsher.",
        "多相ラッシュモデルによる、各評価者の厳しさ・適合度・一致率。厳しさが大きいほど辛い採点です。",
    ),
    "criterion_measures_help": (
        "Each criterion's difficulty, fit and thresholds, by the many-facet Rasch model.",
        "多相ラッシュモデルによる、各観点の困難度・適合度・閾値。",
    ),
    "fair_scores_help": (
        "Each student's mean mark with the raters' severity taken out, its SE, and the many-facet Rasch measure.",
        "評価者の厳しさの影響を除いた各学生の平均評点と、その標準誤差、多相ラッシュモデルの推定値。",
    ),
    "agreement_help": (
        "How closely raters agree on each criterion: exact and adjacent agreement, quadratic weighted kappa, ICCs and Krippendorff's alpha.",
        "観点ごとの評価者間の一致度。完全・隣接一致率、2次の重み付きκ、級内相関（ICC）、Krippendorff のα。",
    ),
    "generalizability_help": (
        "Variance components of students, raters and criteria, and the reliability (G and Phi) to expect with so many raters and criteria.",
        "学生・評価者・観点の分散成分と、評価者数・観点数に応じて期待できる信頼性（G係数とΦ係数）。",
    ),
    "ratings_help": (
        'A heading row, then a row per script and rater: student, rater, and a column per criterion. A column headed "Task" or "Occasion" is a further facet.',
        "見出しの行と、答案×評価者ごとの行（学生、評価者、各観点の評点）。見出しが「課題」「時期」の列は追加の相になります。",
    ),
    "model_help": (
        '"rsm" (default): criteria on the same scale share its thresholds. "pcm": each has its own.',
        '"rsm"（既定）は同じ尺度の観点で閾値を共有、"pcm" は観点ごとに閾値を推定します。',
    ),
    "anchors_help": (
        "Raters' names beside their known severities, or an earlier table of RATER_MEASURES.",
        "評価者の名前と既知の厳しさの2列、または以前の RATER_MEASURES の表。",
    ),
    "raters_help": (
        "How many raters mark each script. By default, the commonest number in the ratings.",
        "1つの答案を採点する評価者の数。省略すると、データで最も多い人数。",
    ),
    "criteria_help": (
        "How many criteria there are. By default, as many as in the ratings.",
        "観点の数。省略すると、データと同じ数。",
    ),
}
