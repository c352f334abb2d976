"""Refusals and notes of the Rasch estimators."""

TEXT = {
    "group": ("[{items}]", "［{items}］"),
    "all_extreme": (
        "Nothing is left of the {persons} {persons:person|persons} and {items} {items:item|items} once those that are all correct or all wrong are set aside, one round after another. Measures need some persons who got one item right and another wrong, and others the reverse. Add persons or items.",
        "全て正答・全て誤答の受験者と項目を順に除くと、受験者{persons}人・項目{items}個のうち何も残りません。推定には、ある項目に正答して別の項目に誤答した受験者と、その逆の受験者が必要です。受験者か項目を増やしてください。",
    ),
    "no_common_items": (
        "The items fall into {count} groups that no person links: {groups}. They cannot share one scale. Analyse each group on its own, or give the forms some common items.",
        "項目が{count}個のグループに分かれ、それらをつなぐ受験者がいません：{groups}。同じ尺度には載せられません。グループごとに分析するか、共通項目を加えてください。",
    ),
    "no_finite_solution": (
        'There is no finite solution. The items fall into {count} groups, {groups}, and nobody got an item of a harder group right and one of an easier group wrong, so the distance between them cannot be measured. Add persons, or use marginal maximum likelihood (method "mml"; in a formula, with RASCH_ITEMS or RASCH_PERSONS).',
        '有限の解がありません。項目が{count}個のグループ {groups} に分かれ、難しい側の項目に正答して易しい側の項目に誤答した受験者がいないため、グループ間の距離を測れません。受験者を増やすか、周辺最尤法（method に "mml"。数式では RASCH_ITEMS か RASCH_PERSONS）を使ってください。',
    ),
    "prox_too_spread": (
        "PROX has no solution: the items' variance U = {u:.3f} times the persons' variance V = {v:.3f} is {product:.3f}, and it must be below 8.35. Use JMLE, which allows any spread.",
        "PROX 法では解が得られません。項目の分散 U = {u:.3f} と受験者の分散 V = {v:.3f} の積が {product:.3f} で、8.35 未満でなければなりません。ばらつきに制限のない同時最尤推定法（JMLE）を使ってください。",
    ),
    "prox_too_sparse": (
        "{share:.0%} of the cells are empty, and PROX is unreliable beyond half. Use JMLE.",
        "セルの {share:.0%} が空欄です。空欄が半分を超えると PROX 法は信頼できません。同時最尤推定法（JMLE）を使ってください。",
    ),
    "prox_diverges": (
        "PROX has no solution: the items and persons are spread too widely, or linked too weakly, for its approximation. Use JMLE.",
        "PROX 法では解が得られません。項目と受験者のばらつきが大きすぎるか、つながりが弱すぎます。同時最尤推定法（JMLE）を使ってください。",
    ),
    "bad_iterations": (
        "The number of iterations is {value}. Give a whole number from 0 to {most:,}, or leave it out to get the converged values.",
        "反復回数が {value} になっています。0 から {most:,} までの整数を指定するか、省略して収束値を求めてください。",
    ),
    "iteration_diverges": (
        "On these data the paper's iteration overshoots and runs away at iteration {iteration}. Ask for fewer iterations, or leave the number out to get the converged values.",
        "このデータでは、論文の反復法が{iteration}回目で発散します。反復回数を減らすか、省略して収束値を求めてください。",
    ),
    "not_converged": (
        "The estimates did not settle in {iterations} iterations: the items are linked by too few responses. Add persons or common items.",
        "{iterations}回反復しても推定値が収束しませんでした。項目どうしをつなぐ解答が少なすぎます。受験者か共通項目を増やしてください。",
    ),
    "too_far_apart": (
        "The measures would lie more than {logits} logits apart, too far to be computed. Check that any anchors belong to these items, or group the scores into fewer categories.",
        "推定値の範囲が{logits}ロジットを超え、計算できません。アンカーがこれらの項目のものかを確かめるか、得点をまとめてカテゴリー数を減らしてください。",
    ),
    "no_finite_graded": (
        "There is no finite solution. The items fall into {count} groups, {groups}, and everyone has either the lowest score on all of a harder group or the highest on all of an easier one, so the distance between them cannot be measured. Add persons, or analyse each group on its own.",
        "有限の解がありません。項目が{count}個のグループ {groups} に分かれ、どの受験者も難しい側で全て最低点か、易しい側で全て最高点のため、グループ間の距離を測れません。受験者を増やすか、グループごとに分析してください。",
    ),
    "no_finite_thresholds": (
        'There is no finite solution for the thresholds of {items}: the scores below and above {category:g} never overlap, so the width of that category cannot be measured. Add persons, merge the category with a neighbour, or use the rating scale model ("rsm").',
        '{items} の閾値に有限の解がありません。カテゴリ {category:g} の上下で解答に重なりがなく、その幅を測れません。受験者を増やすか、隣のカテゴリと併合するか、評定尺度モデル（"rsm"）を使ってください。',
    ),
    "no_finite_shared": (
        "There is no finite solution for the thresholds: the scores below and above {category:g} never overlap, so the width of that category cannot be measured. Add persons, or merge the category with a neighbour.",
        "閾値に有限の解がありません。カテゴリ {category:g} の上下で解答に重なりがなく、その幅を測れません。受験者を増やすか、隣のカテゴリと併合してください。",
    ),
    "unknown_option": (
        'The argument {name} is "{value}". Use one of: {choices}.',
        "引数 {name} が「{value}」になっています。次のいずれかを指定してください：{choices}。",
    ),
    "model_needs_jmle": (
        'The model "{model}" is estimated by "jmle" only, not by "{method}". Use "jmle", or leave the method out.',
        'モデル "{model}" は "jmle" でのみ推定でき、"{method}" では推定できません。method を "jmle" にするか、省略してください。',
    ),
    "correction_needs_jmle": (
        'The bias correction is for "jmle" only; "{method}" does not need it. Leave the correction out.',
        'バイアス補正は "jmle" 専用で、"{method}" には不要です。補正の指定を省略してください。',
    ),
    "correction_with_anchors": (
        "The bias correction shrinks the scale, while anchors hold it still. Use one or the other.",
        "バイアス補正は尺度を縮め、アンカーは尺度を固定するため、同時には使えません。どちらか一方にしてください。",
    ),
    "prox_with_anchors": (
        'PROX cannot hold items at anchors. Use "jmle", "cml" or "mml".',
        'PROX 法では項目をアンカーに固定できません。"jmle"、"cml"、"mml" のいずれかを使ってください。',
    ),
    "plain_iterations": (
        "The paper's iteration is for 0/1 items without anchors. Leave the number of iterations out to get the converged values.",
        "論文の反復法は、アンカーのない 0/1 項目専用です。反復回数を省略して収束値を求めてください。",
    ),
    "many_categories": (
        "With {place} there are {count} different scores, and a scale can have {most}. Check that the column is an item, or group the scores into a few bands.",
        "{place}を含めると得点が{count}種類あります。カテゴリの上限は{most}個です。その列が項目かどうかを確認するか、得点をいくつかの段階にまとめてください。",
    ),
    "recoded": (
        "The scores of {items} are counted as: {changes}.",
        "{items} の得点は次のように数えました：{changes}。",
    ),
    "recoded_all": (
        "The scores of all items are counted as: {changes}.",
        "全項目の得点を次のように数えました：{changes}。",
    ),
    "not_a_logit": (
        "Value number {number} is {value:g}, but a measure in logits lies within ±{most:g}. Give logits, not scaled scores.",
        "{number}番目の値が {value:g} です。ロジットの値は ±{most:g} の範囲に収まります。換算点ではなくロジットを指定してください。",
    ),
    "anchor_count": (
        "There {anchors:is|are} {anchors} {anchors:place|places} for anchors and {items} {items:item|items}. Give one per item, in the items' order, and leave it empty for an item that is to be estimated.",
        "アンカーが{anchors}個分、項目が{items}個です。項目と同じ順に1項目1つずつ指定し、推定する項目は空欄にしてください。",
    ),
    "no_anchor_used": (
        "No anchor belongs to an item that has responses. The items here are {items}: give the anchors the same names, or the same places.",
        "解答のある項目に対応するアンカーがありません。ここでの項目は {items} です。アンカーの名前か位置を項目に合わせてください。",
    ),
    "repeated_name": (
        'The item name "{name}" appears more than once, so its values cannot be matched. Give each item a name of its own.',
        "項目名「{name}」が重複しているため、値を対応づけられません。項目ごとに別の名前を付けてください。",
    ),
    "bad_scale": (
        "The anchored scale of {place} is incomplete. It needs its categories in rising order, and a threshold in logits for each but the lowest.",
        "{place}の固定する尺度が不完全です。カテゴリを小さい順に並べ、最低のカテゴリ以外の全てにロジットの閾値を指定してください。",
    ),
    "graded_anchors": (
        'The anchors come from items that are not scored 0/1. Use "jmle" with the model that gave them, "rsm" or "pcm".',
        'アンカーが 0/1 以外で採点された項目のものです。"jmle" で、アンカーを求めたときのモデル（"rsm" か "pcm"）を使ってください。',
    ),
    "scales_differ": (
        'The anchored items have different thresholds, but the rating scale model has one set for all. Use the partial credit model ("pcm").',
        'アンカー項目の閾値が項目ごとに異なりますが、評定尺度モデルの閾値は全項目で共通です。部分得点モデル（"pcm"）を使ってください。',
    ),
    "thresholds_needed": (
        "The item in {place} is anchored, but these responses are too few to estimate its thresholds. Anchor its thresholds too.",
        "{place}の項目は固定されていますが、解答が少なく閾値を推定できません。閾値もあわせて固定してください。",
    ),
    "beyond_scale": (
        "The cell at {place} holds {value:g}, but the anchored categories run from {low:g} to {high:g}. Code the responses as they were coded for the anchors, or do not anchor this item.",
        "{place}の値が {value:g} ですが、固定したカテゴリは {low:g} から {high:g} までです。アンカーを求めたときと同じ得点の付け方にするか、この項目を固定しないでください。",
    ),
    "no_difficulties": (
        "There is no item with a difficulty. Give the difficulties in logits.",
        "困難度のある項目がありません。困難度をロジットで指定してください。",
    ),
    "pca_too_small": (
        "Principal components need at least {fewest} persons and {fewest} items that are not extreme (persons: {persons}, items: {items}). Add persons or items.",
        "極端な得点を除くと受験者{persons}人、項目{items}個です。主成分分析にはどちらも{fewest}以上必要です。受験者か項目を増やしてください。",
    ),
    "group_number": (
        "A comparison takes 2 to {most} groups, and the persons without an extreme score fall into {count}: [{names}]. Choose a column such as class or first language.",
        "極端な得点を除いた受験者のグループが{count}個［{names}］です。比較できるのは2個から{most}個までです。クラスや母語などの列を指定してください。",
    ),
    "link_lengths": (
        "One list has {first} {first:item|items} and another {second}. List the same items in the same order, with an empty place where a form lacks one.",
        "一方が{first}項目、もう一方が{second}項目です。同じ項目を同じ順に並べ、その版にない項目は空欄にしてください。",
    ),
    "link_one_se": (
        "Only one calibration has SEs. Give them for both, or for neither.",
        "標準誤差が片方にしかありません。両方に指定するか、両方とも省略してください。",
    ),
    "link_nothing_common": (
        "No item has a difficulty in both calibrations. Put common items in the same place, or give them the same name.",
        "両方に困難度のある項目がありません。共通項目を同じ位置に置くか、同じ名前にしてください。",
    ),
}
