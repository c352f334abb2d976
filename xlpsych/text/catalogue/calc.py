"""The menu, dialogs and refusals inside LibreOffice Calc."""

TEXT = {
    "menu_insert": ("Insert Function…", "関数を挿入…"),
    "menu_expand": ("Show This Formula's Whole Result", "この数式の結果をすべて表示"),
    "insert_title": ("xlpsych: Insert Function", "xlpsych：関数を挿入"),
    "optional": ("{name} (optional)", "{name}（省略可）"),
    "place": ("Put the result at", "結果の出力先"),
    "place_help": (
        "The top left cell of the result. Leave it empty to use the empty cells beside or below your data.",
        "結果の左上になるセル。空欄のままにすると、データの右または下の空いているセルに出力します。",
    ),
    "pick": ("Select…", "選択…"),
    "insert": ("Insert", "挿入"),
    "cancel": ("Cancel", "キャンセル"),
    "working": ("xlpsych is making the workbook…", "xlpsych がワークブックを作成しています…"),
    "replace": (
        "The result needs the cells {cells}, and some of them are not empty. Replace what they hold?",
        "結果の出力には {cells} が必要ですが、空でないセルがあります。内容を置き換えますか。",
    ),
    "select_cells": (
        "Select the cells that hold your data as one block, then choose the command again.",
        "データの入っているセルをひとつの範囲として選択してから、もう一度実行してください。",
    ),
    "select_formula": (
        "Select a cell that holds an xlpsych formula, such as =JMLE_ABILITY(B2:U41), then choose the command again.",
        "=JMLE_ABILITY(B2:U41) のような xlpsych の数式が入ったセルを選択してから、もう一度実行してください。",
    ),
    "missing": (
        "The argument {argument} is empty. Select the cells that hold your data.",
        "引数 {argument} が空です。データの入っているセルを選択してください。",
    ),
    "bad_place": (
        '"{text}" is not a cell. Type an address such as H2, or leave the box empty.',
        "「{text}」はセルではありません。H2 のようなセル番地を入力するか、空欄にしてください。",
    ),
    "formula_error": (
        "The formula {formula} gives the error {error}. Check its ranges, and correct any cell in them that shows an error.",
        "数式 {formula} がエラー {error} になります。範囲の指定を確認し、範囲内にエラーのセルがあれば修正してください。",
    ),
    "over_data": (
        "The result needs the cells {cells}, which hold the data that it is calculated from. Choose another place.",
        "結果の出力に必要な {cells} に、計算のもとになるデータが含まれています。別の出力先を選んでください。",
    ),
    "in_the_way": (
        "The result needs the cells {cells}, but merged cells or another array formula are in the way. Choose another place.",
        "結果の出力に必要な {cells} に、結合されたセルか別の配列数式があります。別の出力先を選んでください。",
    ),
    "no_room": (
        "The result (rows: {rows}, columns: {columns}) does not fit there. Choose a place nearer the top left of the sheet.",
        "結果は{rows}行×{columns}列あり、その位置には収まりません。シートの左上に近い出力先を選んでください。",
    ),
    "protected": (
        "The sheet is protected or the file is read-only. Unprotect the sheet or edit a copy, then choose the command again.",
        "シートが保護されているか、ファイルが読み取り専用です。保護を解除するかコピーを編集して、もう一度実行してください。",
    ),
    "unsure_zero": (
        "The array formula at {place} is on a protected sheet and has an empty cell as an argument, which Calc hands over as 0. Fill that cell, or unprotect the sheet and press Ctrl+Shift+F9.",
        "{place} の配列数式は保護されたシートにあり、引数に空のセルがあります。Calc はこれを 0 として渡してしまいます。そのセルに値を入力するか、シートの保護を解除して Ctrl+Shift+F9 を押してください。",
    ),
    "no_start": (
        'Python did not start ({detail}). Run "xlpsych doctor" in a terminal.',
        "Python を起動できません（{detail}）。ターミナルで「xlpsych doctor」を実行してください。",
    ),
    "stopped": (
        'Python stopped twice during this calculation. Close other programs to free memory and press Ctrl+Shift+F9. If it stops again, run "xlpsych doctor".',
        "計算中に Python が2回停止しました。ほかのアプリを閉じてメモリを空け、Ctrl+Shift+F9 を押してください。再び停止する場合は「xlpsych doctor」を実行してください。",
    ),
    "out_of_date": (
        'This extension belongs to another version of xlpsych. Run "xlpsych install", then restart LibreOffice.',
        "この拡張機能は別のバージョンの xlpsych のものです。「xlpsych install」を実行し、LibreOffice を再起動してください。",
    ),
    "fault": (
        "xlpsych met a fault in itself ({error}). Please report this message.",
        "xlpsych 内部の不具合が起きました（{error}）。このメッセージを報告してください。",
    ),
}
