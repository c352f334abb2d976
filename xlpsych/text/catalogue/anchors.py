"""The scale that a report stores, and what can be wrong with it."""

from xlpsych.text.place import At

TEXT = {
    "purpose": (
        "This test's scale, stored so that a later test can be put on it.",
        "このテストの尺度。後のテストを同じ尺度に載せるために保存しています。",
    ),
    "guide": (
        "Give this report as [--anchors] next time, and the same questions keep these values and this scoring, so scaled scores can be compared. You may rename an item or delete its row. To change a number on purpose, also empty that row's check value.",
        "次回このレポートを [--anchors] に指定すると、同じ問題はこの値に固定され、同じ方法で採点されるため、換算点を比較できます。項目名の変更と行の削除は自由です。数値を意図して変える場合は、その行の検査値も消してください。",
    ),
    "not_a_report": (
        '{name} holds no anchors. Give an earlier xlpsych test report, with its sheet "Anchors" still under that name.',
        "{name} にアンカーがありません。以前に xlpsych で作ったテスト分析レポートを、シート「アンカー」の名前を変えずに指定してください。",
    ),
    "newer": (
        "{name} was made by a newer xlpsych: its anchors are in format {version}, and this one reads up to format {known}. Update xlpsych.",
        "{name} は新しい xlpsych で作られています（アンカーの形式は {version}、この版が読めるのは {known} まで）。xlpsych を更新してください。",
    ),
    "damaged": (
        "Row {row} of the anchors in {name} has been changed or damaged. Use the report as it was first saved, or delete that row. If you changed a number on purpose, also empty the row's check value.",
        "{name} のアンカーの{row}行目が書き換えられたか、壊れています。保存した当時のレポートを使うか、その行を削除してください。数値を意図して変えた場合は、その行の検査値も消してください。",
    ),
    "empty": (
        "The anchors in {name} list no item. Use the report as it was first saved.",
        "{name} のアンカーに項目がありません。保存した当時のレポートを使ってください。",
    ),
    "no_match": (
        "No item here has the name of an anchor. The items here are {here}; the anchors are {there}. Give the repeated items the same headings as before.",
        "アンカーと同じ名前の項目がありません。今回の項目は {here}、アンカーは {there} です。再び出題した項目には、前回と同じ見出しを付けてください。",
        At("anchors"),
    ),
    "several_scales": (
        "The earlier report has separate scales, and this test has items from more than one of them. In a copy of that report, delete the item rows of all scales but one from the anchors.",
        "以前のレポートには別々の尺度があり、今回のテストはその複数から項目を含んでいます。レポートのコピーを作り、1つの尺度以外の項目の行をアンカーから削除してください。",
        At("anchors"),
    ),
    "scaling_is_stored": (
        "With anchors, scaled scores follow the earlier report, so that the two can be compared. Leave out [--scaled-mean] and [--scaled-sd].",
        "アンカーを使う場合、比較できるように換算点は以前のレポートに合わせます。[--scaled-mean] と [--scaled-sd] は指定しないでください。",
    ),
    "nothing_to_release": (
        "[--unanchor] frees an item from its anchor, but there are no anchors. Give the earlier report with [--anchors].",
        "[--unanchor] は項目の固定を外す指定ですが、アンカーがありません。以前のレポートを [--anchors] で指定してください。",
    ),
    "no_such_item": (
        'There is no item "{name}" to unanchor. The items are {items}.',
        "固定を外す項目「{name}」がありません。項目は {items} です。",
        At("unanchor"),
    ),
    "scale_headings": (
        "|Model|Method|Scaled score at 0 logits|Points per logit|Cuts|Cuts before rounding|Check",
        "|モデル|推定法|0 ロジットの換算点|1 ロジットの点数|分割点|丸める前の分割点|検査値",
    ),
    "item_headings": (
        "|Item|Difficulty|SE|Categories|Thresholds|Merged scores|Check|Reversed between|Full points|Points|Left out or credited|Key|Kept apart as",
        "|項目|困難度|標準誤差|カテゴリ|閾値|併合した得点|検査値|逆転の両端|正答の得点|配点|除外・全員正解|正答|区別した版",
    ),
    "label_headings": (
        "|Label|Score|||||Check",
        "|選択肢|得点|||||検査値",
    ),
}
