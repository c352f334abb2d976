"""Help for the worksheet functions of Sumi's paper."""

TEXT = {
    "prox_difficulty": (
        "Each item's difficulty in logits by PROX, as a row.",
        "PROX 法による各項目の困難度（ロジット）を1行で返します。",
    ),
    "prox_ability": (
        "Each person's ability in logits by PROX, as a column.",
        "PROX 法による各受験者の能力（ロジット）を1列で返します。",
    ),
    "jmle_difficulty": (
        "Each item's difficulty in logits by joint maximum likelihood, as a row.",
        "同時最尤推定法による各項目の困難度（ロジット）を1行で返します。",
    ),
    "jmle_ability": (
        "Each person's ability in logits by joint maximum likelihood, as a column.",
        "同時最尤推定法による各受験者の能力（ロジット）を1列で返します。",
    ),
    "iters": (
        "Do exactly this many of Sumi's iterations (0 gives the start values). Leave it out for the converged values.",
        "住の論文の反復をこの回数だけ行います（0 は初期値）。省略すると収束値を返します。",
    ),
    "rasch_probability": (
        "The chance of a right answer. A column of abilities and a row of difficulties give the whole table.",
        "正答確率を返します。能力の列と困難度の行を指定すると表全体になります。",
    ),
    "abilities": (
        "An ability in logits, or a column of them.",
        "能力（ロジット）の値、またはその列。",
    ),
    "difficulties": (
        "A difficulty in logits, or a row of them.",
        "困難度（ロジット）の値、またはその行。",
    ),
    "unequal_lengths": (
        "ability has {abilities} {abilities:cell|cells} and difficulty has {difficulties}. Give a column and a row for the whole table, or two lines of the same length for pairs.",
        "ability は{abilities}セル、difficulty は{difficulties}セルです。表全体には列と行を、組ごとの確率には同じ長さの範囲を指定してください。",
    ),
}
