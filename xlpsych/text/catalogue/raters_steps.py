"""The step workbook of the many-facet estimate. A step's lines are its sheet's name, its title,
its purpose and its equations."""

TEXT = {
    "title": ("Many-facet Rasch estimation, step by step", "多相ラッシュモデルの推定の計算過程"),
    "button": ("Raters steps", "評価者分析の計算過程"),
    "help": (
        "The many-facet estimate of raters, criteria and students, iteration by iteration.",
        "多相ラッシュモデルによる評価者・観点・学生の推定を、反復ごとに示します。",
    ),
    "introduction": (
        "Each mark depends on the student's ability, less the rater's severity, the criterion's difficulty and the level's threshold. The iterations move all of these until every one's marks add up to what the model expects. Change a mark on the Data sheet, and every step follows. The first two iterations and the last are shown, and those between are on hidden sheets. These are the joint estimates, as Facets gives; the fair scores are in the raters report.",
        "各評点は、学生の能力から、評価者の厳しさ・観点の困難度・段階の閾値を引いた値で決まると考えます。反復では、どの要素についても評点の合計がモデルの予想と一致するまで、すべての値を動かします。シート「データ」の評点を変えると、全ステップが再計算されます。最初の2回と最後の反復を表示し、その間の反復は非表示のシートにあります。ここで求めるのは Facets と同じ同時最尤推定値です。調整得点は評価者分析レポートにあります。",
    ),
    "too_large": (
        "A step workbook takes up to {ratings:,} marks, {levels} levels, and {parameters} raters, criteria and thresholds in all. Use part of the ratings, or make the raters report.",
        "計算過程のブックで扱えるのは、評点{ratings:,}個、段階{levels}個、評価者・観点・閾値の合計{parameters}個までです。評点の一部を使うか、評価者分析レポートを作成してください。",
    ),
    "data": ("Data", "データ"),
    "data_title": ("The ratings", "評点のデータ"),
    "data_purpose": (
        "A row for each script and rater. You may change or empty the marks, and sort the rows.",
        "答案×評価者ごとに1行です。評点の変更や消去、行の並べ替えができます。",
    ),
    "measures_step": (
        "Measures\nRaters, criteria and thresholds\nThe last iteration's measures, in logits. Higher is harsher or harder. One with only top marks or only lowest marks has none.\nSE = 1 / √ΣW      Infit = Σr² / ΣW      Outfit = mean of r² / W",
        "推定値\n評価者・観点・閾値の推定値\n最後の反復の推定値（ロジット）です。大きいほど厳しい、または難しいことを表します。すべて最高点またはすべて最低点の要素は空欄です。\n標準誤差 = 1 / √ΣW      インフィット = Σr² / ΣW      アウトフィット = r² / W の平均",
    ),
    "students_step": (
        "Students\nThe students' measures\nThe last iteration's abilities, in logits. A student with only top marks or only lowest marks has none.",
        "学生\n学生の推定値\n最後の反復の能力（ロジット）です。すべて最高点またはすべて最低点の学生は空欄です。",
    ),
    "convergence_step": (
        "Convergence\nDo the iterations settle?\nThe longest step that each iteration asks of any measure. The estimates have converged once it is under 0.00001.",
        "収束\n反復は収束したか\n各反復で最も大きかった更新幅です。0.00001 を下回れば収束です。",
    ),
    "parameters_step": (
        "STEP 1\nThe parameters and their origin\nThe ratings fix only differences, so the matrix P holds the sum of the raters, of the criteria and of the thresholds at 0. On its right are each parameter's number and facet, whether it can be estimated, and for a threshold its scale and the mark that passes it.",
        "STEP 1\n母数と原点\n評点から決まるのは差だけなので、行列 P で評価者・観点・閾値それぞれの合計を 0 に固定します。右側には、各母数の番号と相、推定できるかどうか、閾値の場合はその尺度と対応する評点を示します。",
    ),
    "list_step": (
        "STEP 2\nOne row for each mark\nEach mark with the numbers of its student and parameters. Its category x counts the levels in use from 0.",
        "STEP 2\n評点ごとの一覧\n各評点に、学生と母数の番号を付けます。カテゴリー x は、使われている段階を 0 から数えた値です。",
    ),
    "extremes_step": (
        "STEP 3\nExtreme scores\nA student with the lowest or the highest possible score has no finite measure, and is set aside.",
        "STEP 3\n極端な得点\n得点が最低または満点の学生は有限の推定値を持たないため、除きます。",
    ),
    "expect_step": (
        "Expect {number}\nIteration {number}: what the model expects of each mark\nFrom the measures of the iteration before; the first starts them all at 0. Every later iteration has the same two sheets.\nlogit = student − rater − criterion      L(k) = L(k − 1) + logit − threshold k, L(0) = 0      P(k) = exp L(k) / Σ exp L\nE = Σ P(x ≥ k)      C(k) = covariance of x with reaching k      W = Σ C(k)      r = x − E",
        "期待値 {number}\n反復 {number}：各評点についてのモデルの予想\n1つ前の反復の推定値から計算します。最初はすべて 0 です。以降の反復も同じ2枚のシートです。\nロジット = 学生 − 評価者 − 観点      L(k) = L(k − 1) + ロジット − 閾値 k、L(0) = 0      P(k) = exp L(k) / Σ exp L\nE = Σ P(x ≥ k)      C(k) = x と「k 以上」の共分散      W = Σ C(k)      r = x − E",
    ),
    "update_step": (
        "Update {number}\nIteration {number}: Newton's step for all measures at once\nA measure whose marks are higher or lower than expected moves. B says how much each student's score depends on each parameter, and H how the parameters depend on each other. All steps are shortened if one is over {longest} logits.\ngradient = Σ B × student's residual / ΣW − residual − P × measures      H = information − Σ B B′ / ΣW + P\nstep = H⁻¹ × gradient      student's step = (residual + B × step) / ΣW",
        "更新 {number}\n反復 {number}：ニュートン法ですべての推定値を同時に更新\n評点が予想より高い、または低い要素の値を動かします。B は各学生の得点と各母数の関係を、H は母数どうしの関係を表します。{longest} ロジットを超える更新幅があれば、全体を縮めます。\n勾配 = Σ B × 学生の残差 / ΣW − 残差 − P × 推定値      H = 情報量 − Σ B B′ / ΣW + P\n更新幅 = H⁻¹ × 勾配      学生の更新幅 = (残差 + B × 更新幅) / ΣW",
    ),
    "parameter": ("Parameter", "母数"),
    "threshold": ("Threshold to {level:g}", "{level:g}点への閾値"),
    "threshold_of": ("Threshold to {level:g} ({name})", "{level:g}点への閾値（{name}）"),
    "number": ("Number", "番号"),
    "free": ("Estimated", "推定する"),
    "scale": ("Scale", "尺度"),
    "rating": ("Rating", "評定"),
    "before": ("Thresholds follow number", "閾値の直前の番号"),
    "top": ("Top category", "最高カテゴリー"),
    "usable": ("Usable", "有効"),
    "category": ("Category x", "カテゴリー x"),
    "active": ("Used", "推定に使う"),
    "faulty": ("Faulty", "誤り"),
    "score": ("Score", "得点"),
    "most": ("Highest possible", "満点"),
    "logit": ("Logit", "ロジット"),
    "odds": ("L({k})", "L({k})"),
    "passing": ("P(x ≥ {k})", "P(x ≥ {k})"),
    "expected": ("Expected E", "期待値 E"),
    "covariance": ("C({k})", "C({k})"),
    "new": ("New measure", "新しい推定値"),
    "gradient": ("Gradient", "勾配"),
    "step": ("Step", "更新幅"),
    "inverse": ("1 / ΣW", "1 / ΣW"),
    "iteration": ("Iteration", "反復"),
    "longest": ("Longest step", "最大の更新幅"),
    "sound": ("Results are shown (1)", "結果を表示する（1）"),
    "converged": ("The estimates have converged.", "推定値は収束しています。"),
    "moved": (
        "Rows of the Data sheet were added, deleted or moved. Undo that, or make a new workbook.",
        "シート「データ」の行が追加・削除・移動されています。元に戻すか、ブックを作り直してください。",
    ),
    "bad_mark": (
        "A mark or a name on the Data sheet is not one that this workbook was made for: see the last column of STEP 2. Correct it, or make a new workbook.",
        "シート「データ」に、このブックの作成時の範囲にない評点か名前があります（STEP 2 の最後の列）。直すか、ブックを作り直してください。",
    ),
    "unsettled": (
        "The iterations do not settle on these marks. Undo the change, or make a new workbook from them.",
        "この評点では反復が収束しません。変更を元に戻すか、この評点でブックを作り直してください。",
    ),
}
