"""Regression between true scores: refusals, the tables' words and the functions' help."""

TEXT = {
    # Refusals and warnings
    "length": ("{name} has {length:,}", "{name} は{length:,}個"),
    "unequal_lengths": (
        "The scores differ in length: {lengths}. {spreadsheet:Select|Use} the same persons, in the same order, for each.",
        "得点の個数がそろっていません（{lengths}）。どの得点も、同じ受験者を同じ順序で{spreadsheet:選択|指定}してください。",
    ),
    "mixed_headings": (
        "The first cell of {text} holds text, but that of {number} holds a score. If the text stands for a missing score, empty the cell; if it is a heading, start every range on the heading row.",
        "{text} の最初のセルは文字ですが、{number} の最初のセルは得点です。得点がないという意味の文字であれば空欄にし、見出しであればどの範囲も見出し行から選択してください。",
    ),
    "footer": (
        "In {argument} and the other scores, {place} holds the totals or means of the rows above it, or other statistics, not a person. End the ranges at the last person.",
        "{argument} などの{place}は受験者の得点ではなく、その上の行の合計や平均などの集計値です。範囲は最後の受験者までにしてください。",
    ),
    "not_a_line": (
        "{name} must be a single row or column of scores, one per person.",
        "{name} には、受験者1人につき1つの得点を1行または1列で指定してください。",
    ),
    "huge": (
        "The cell at {place} holds {value:g}, which is far too large. Correct it, or leave it empty.",
        "{place}の値 {value:g} は大きすぎます。修正するか、空欄にしてください。",
    ),
    "too_few": (
        "At least {fewest} persons need a score in each of {names}, and the data has {persons}. {spreadsheet:Select|Use} the whole class; a person with an empty cell is left out.",
        "{names} の得点がすべてそろっている受験者が{persons}人しかいません。{fewest}人以上必要です。クラス全体を{spreadsheet:選択|指定}してください。空欄のある受験者は除かれます。",
    ),
    "no_variance": (
        "Everyone with complete scores has {value:g} in {name}, so it has no variance and no line can be fitted. Check that the right column is {spreadsheet:selected|used}.",
        "{name} の得点が（得点のそろっている）全員 {value:g} で分散がないため、直線をあてはめられません。{spreadsheet:選択|指定}した列が正しいか確認してください。",
    ),
    "halves_disagree": (
        "In the pretest, {x1} and {x2} are not positively correlated (r = {r:.3f}), so they share no true score. Check that each row is one person and that the items are scored the same way round, or split the test into odd and even items.",
        "事前テストを折半した {x1} と {x2} の相関が正ではなく（r = {r:.3f}）、共通の真の得点を推定できません。各行が同じ受験者か、採点の向きがそろっているかを確認するか、奇数項目と偶数項目に折半してください。",
    ),
    "posttest_unrelated": (
        "The posttest must be related to both halves in the same direction, but it correlates {r1:.3f} with {x1} and {r2:.3f} with {x2}, so there is no slope to estimate. Check that each row is one person, or add more persons.",
        "事後テストは折半した両方の得点と同じ向きに相関している必要がありますが、{x1} との相関は {r1:.3f}、{x2} との相関は {r2:.3f} で、傾きを推定できません。各行が同じ受験者か確認するか、受験者を増やしてください。",
    ),
    "twins": (
        "The scores of {first} and {second} are perfectly correlated, so measurement error cannot be estimated. Check that one is not a copy of the other or calculated from it: the pretest's two halves and the posttest must be three separate scores.",
        "{first} と {second} が完全に相関しているため、測定誤差を推定できません。一方が他方のコピーや計算結果でないか確認してください。事前テストを折半した2つの得点と事後テストの得点は、別々の得点である必要があります。",
    ),
    "collinear": (
        "{y} can be calculated exactly from {x1} and {x2}, so measurement error cannot be estimated. Check that {y} is the posttest and not the pretest's total, or add more persons.",
        "{y} が {x1} と {x2} から完全に計算できてしまうため、測定誤差を推定できません。{y} が事前テストの合計ではなく事後テストの得点であることを確認するか、受験者を増やしてください。",
    ),
    "bad_level": (
        "level is {level:g}. Give a share above 0 and no higher than {highest}, such as 0.95 for a 95% interval.",
        "level が {level:g} になっています。0 より大きく {highest} 以下の割合を指定してください（95% 区間なら 0.95）。",
    ),
    "bad_prior_df": (
        "prior_df is {value:g}. Give the number of persons that the prior is worth, from 0 to {most:,}, or leave it out.",
        "prior_df が {value:g} になっています。事前情報が受験者何人分にあたるかを 0 以上 {most:,} 以下で指定するか、省略してください。",
    ),
    "prior_df_alone": (
        "prior_df is given without prior_scatter. Give prior_scatter too (prior_df times the covariance matrix that you expect of x1, x2 and y), or leave both out.",
        "prior_df だけが指定され、prior_scatter がありません。prior_scatter（x1、x2、y について予想する分散共分散行列の prior_df 倍）も指定するか、両方とも省略してください。",
    ),
    "prior_shape": (
        "prior_scatter must be 3 rows by 3 columns of numbers, in the order x1, x2, y, with no empty cell. Fill in the whole matrix, or leave the argument out.",
        "prior_scatter には、x1、x2、y の順に並んだ3行×3列の数値を空欄なしで指定してください。行列をすべて埋めるか、この引数を省略してください。",
    ),
    "prior_asymmetric": (
        "In prior_scatter, row {row}, column {column} differs from row {column}, column {row}. They stand for the same covariance: make them equal.",
        "prior_scatter の{row}行目・{column}列目と{column}行目・{row}列目の値が異なります。同じ共分散を表すので、等しくしてください。",
    ),
    "prior_impossible": (
        "prior_scatter is not a possible matrix of sums of squares and products: it implies a negative variance, or correlations that no real scores have. Use an earlier class's covariance matrix times prior_df.",
        "prior_scatter は偏差平方和・積和の行列としてありえない値です（負の分散や、実際の得点ではありえない相関を意味します）。過去のクラスの分散共分散行列を prior_df 倍したものを使ってください。",
    ),
    "contradicted": (
        "The data contradict the model: less than {share:.0%} of the posterior has all variances positive. Do not rely on these estimates. Check for mistyped scores, and split the pretest into halves that are more alike.",
        "データがモデルと矛盾しています。分散がすべて正になるのは事後分布の {share:.0%} 未満です。この推定値は信頼できません。得点の入力ミスを確認し、事前テストをより等質な2つに折半してください。",
    ),
    "no_posterior": (
        "Almost none of the posterior has all variances positive, so there are no intervals to give. Check that the halves are two separate scores and that any prior suits these tests.",
        "分散がすべて正になる部分が事後分布にほとんどないため、区間を求められません。折半した得点が別々の得点であること、事前分布を指定した場合はそれがこのテストに合っていることを確認してください。",
    ),
    "zero_mean": (
        "The mean of {name} is 0, and a line through the origin takes its slope from the ratio of the means. Use raw scores, not deviations or z scores.",
        "{name} の平均が 0 です。原点を通る直線の傾きは平均の比から求めるため、偏差や z 得点ではなく素点を使ってください。",
    ),
    "no_true_variance": (
        "{x} and {y} do not vary together in the direction of their means, so a line through the origin leaves no true-score variance. Check that each row is one person, or use TRUE_SCORE_TABLE, which estimates the intercept.",
        "{x} と {y} の共分散が 0 か、平均の比と逆の符号であるため、原点を通る直線では真の得点の分散が正になりません。各行が同じ受験者か確認するか、切片も推定する TRUE_SCORE_TABLE を使ってください。",
    ),
    "not_through_origin": (
        "An error variance is negative, so the line is unlikely to pass through the origin. Use TRUE_SCORE_TABLE, which estimates the intercept.",
        "誤差分散が負になるため、直線が原点を通るとは考えにくいデータです。切片も推定する TRUE_SCORE_TABLE を使ってください。",
    ),
    "one_item": (
        "Splitting needs at least 2 columns with scores, and the responses have {items}. {spreadsheet:Select|Use} the whole table: one row per person, one column per item.",
        "得点のある列が{items}列しかありません。折半には2列以上必要です。1行が受験者1人、1列が1項目の表全体を{spreadsheet:選択|指定}してください。",
    ),
    "all_incomplete": (
        "Every person has an empty cell (the first is at {place}), so nobody has both half scores. If empty means wrong, fill those cells with 0; otherwise {spreadsheet:select|use} only the items that everyone took.",
        "どの受験者にも空欄があるため（最初は{place}）、折半した得点が両方そろう人がいません。空欄が誤答の意味であれば 0 を入力し、そうでなければ全員が受けた項目だけを{spreadsheet:選択|指定}してください。",
    ),
    # Tables
    "parameter": ("Parameter", "母数"),
    "estimate": ("Estimate", "推定値"),
    "median": ("Median", "中央値"),
    "lower": ("Lower", "下限"),
    "upper": ("Upper", "上限"),
    "unconstrained": ("Unconstrained", "制約なし"),
    "meaning": ("Meaning", "意味"),
    "odd": ("Odd items", "奇数項目"),
    "even": ("Even items", "偶数項目"),
    "true_pretest": ("True pretest", "事前の真の得点"),
    "sd": ("SD", "標準偏差"),
    "expected_posttest": ("Expected posttest", "事後の期待得点"),
    "held_at_zero": (
        "{meaning}: held at 0, as its unconstrained value is negative",
        "{meaning}（制約なしでは負になるため 0 に固定）",
    ),
    "warned": ("{meaning}. {warning}", "{meaning}。{warning}"),
    "beta": ("Slope between the true scores", "真の得点間の傾き"),
    "alpha": ("Intercept between the true scores", "真の得点間の切片"),
    "beta0": ("Slope of half 2 on half 1", "折半1に対する折半2の傾き"),
    "alpha0": ("Intercept of half 2 on half 1", "折半1に対する折半2の切片"),
    "xi": ("Slope of the posttest on half 2", "折半2に対する事後テストの傾き"),
    "mu1": ("True mean of half 1", "折半1の真の得点の平均"),
    "mu": ("True mean of the pretest", "事前テストの真の得点の平均"),
    "tau1": ("True variance of half 1", "折半1の真の得点の分散"),
    "tau": ("True variance of the pretest", "事前テストの真の得点の分散"),
    "phi1": ("Error variance of half 1", "折半1の誤差分散"),
    "phi2": ("Error variance of half 2", "折半2の誤差分散"),
    "phi_x": ("Error variance of the pretest", "事前テストの誤差分散"),
    "phi_y": ("Error variance of the posttest", "事後テストの誤差分散"),
    "rho_xx": ("Reliability of the pretest", "事前テストの信頼性係数"),
    "rho_yy": ("Reliability of the posttest (lower bound)", "事後テストの信頼性係数（下限）"),
    "ols_slope": ("Ordinary least-squares slope", "最小二乗法による傾き"),
    "p_beta_below_1": ("Probability that the slope is below 1", "傾きが 1 未満である確率"),
    "admissible_share": (
        "Share of the posterior with all variances positive",
        "事後分布のうち分散がすべて正になる割合",
    ),
    "n": ("Persons with complete scores", "得点がそろっている受験者数"),
    # Help
    "x1_help": (
        "Each person's score on one half of the pretest, such as the odd items.",
        "事前テストを折半した一方（奇数項目など）の各受験者の得点。",
    ),
    "x2_help": (
        "Each person's score on the other half of the pretest.",
        "事前テストを折半したもう一方の各受験者の得点。",
    ),
    "x_help": ("Each person's score on the whole pretest.", "各受験者の事前テスト全体の得点。"),
    "y_help": (
        "Each person's posttest score. A person with any score empty is left out.",
        "各受験者の事後テストの得点。いずれかの得点が空欄の受験者は除かれます。",
    ),
    "level_help": (
        "The probability inside each interval. Leave it out for 0.95.",
        "区間に含まれる確率。省略すると 0.95 です。",
    ),
    "prior_scatter_help": (
        "Prior knowledge as 3 by 3 cells: the covariance matrix that you expect of x1, x2 and y, times prior_df. Leave it out for no prior knowledge.",
        "事前情報（3行×3列）。x1、x2、y について予想する分散共分散行列を prior_df 倍したもの。事前情報がなければ省略します。",
    ),
    "prior_df_help": (
        "How many persons the prior knowledge is worth. Leave it out for 0.",
        "事前情報が受験者何人分にあたるか（自由度）。省略すると 0 です。",
    ),
    "beta_help": (
        "The slope of the true posttest on the true pretest, free of measurement error (Watanabe's method).",
        "測定誤差の影響を除いた、事前・事後テストの真の得点間の傾きを返します（渡部の方法）。",
    ),
    "alpha_help": (
        "The intercept of the true posttest on the true pretest (Watanabe's method).",
        "事前・事後テストの真の得点間の回帰直線の切片を返します（渡部の方法）。",
    ),
    "table_help": (
        "A table of the true-score slope, intercept, variances and reliabilities, each with its Bayesian interval, and the ordinary slope.",
        "真の得点間の傾き、切片、分散、信頼性係数とそのベイズ区間、および最小二乗法による傾きを表で返します。",
    ),
    "scores_help": (
        "For each person: the true pretest score, its standard deviation and the expected posttest score.",
        "各受験者の事前テストの真の得点、その標準偏差、事後テストの期待得点を返します。",
    ),
    "origin_help": (
        "Haebara's shortcut: the true-score slope and reliabilities if the line passes through the origin. It needs no halves.",
        "南風原の簡便法。直線が原点を通ると仮定して、真の得点間の傾きと信頼性係数を返します。折半は不要です。",
    ),
    "halves_help": (
        "Each person's totals on the odd and on the even items, as two columns. A half that holds an empty cell has no total.",
        "各受験者の奇数項目の合計と偶数項目の合計を2列で返します。空欄を含む側の合計は空欄になります。",
    ),
}
