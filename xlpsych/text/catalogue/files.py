"""Files that cannot be opened as a table."""

from xlpsych.text.place import At

TEXT = {
    "about": ("{name}: {message}", "{name}：{message}"),
    "pasted": ("the pasted text", "貼り付けた内容"),
    "not_found": (
        "There is no file at {path}. Check the name and the folder.",
        "{path} が見つかりません。ファイル名とフォルダーを確認してください。",
    ),
    "cannot_open": (
        "The file cannot be opened ({reason}). Choose a file, not a folder, and close it in other programs.",
        "ファイルを開けません（{reason}）。フォルダーではなくファイルを指定し、他のアプリで開いていれば閉じてください。",
    ),
    "empty": (
        "The file is empty. Save or download it again.",
        "ファイルが空です。保存またはダウンロードをやり直してください。",
    ),
    "wrong_kind": (
        "This is not a table that xlpsych reads. Save the responses as xlsx, xls, ods or CSV. For a text file in an unusual encoding, give [--encoding].",
        "xlpsych で読める表ではありません。解答データを xlsx、xls、ods、CSV のいずれかで保存してください。特殊な文字コードのテキストは [--encoding] で指定してください。",
    ),
    "wrong_encoding": (
        'The file cannot be read in the encoding "{encoding}". Leave out [--encoding], or name another, such as utf-8, cp932 or cp1251.',
        "文字コード「{encoding}」では読めません。[--encoding] を外すか、utf-8、cp932、euc-jp など別の文字コードを指定してください。",
    ),
    "password": (
        "The workbook is protected by a password. Open it, save a copy without the password, and use that.",
        "ワークブックがパスワードで保護されています。パスワードなしのコピーを保存して、それを使ってください。",
    ),
    "damaged": (
        "The file is damaged, cut short, or not a workbook. Download it again, or open it and save it as xlsx.",
        "ファイルが壊れているか、途中で切れているか、ワークブックではありません。ダウンロードし直すか、開いて xlsx で保存し直してください。",
    ),
    "cut_short": (
        "The file ends in the middle of row {row}, so it seems cut short. Save or download it again, or complete that row.",
        "ファイルが{row}行目の途中で終わっています。保存またはダウンロードをやり直すか、その行を最後まで入力してください。",
    ),
    "open_quote": (
        'A quotation mark (") on line {line} is never closed. If the file is cut short, download it again; otherwise remove the mark.',
        '{line}行目の引用符（"）が閉じられていません。ファイルが途中で切れていればダウンロードし直し、そうでなければ引用符を削除してください。',
    ),
    "stray_cell": (
        "The cells reach as far as row {row} and column {column}, but nearly all are empty or copies. Delete the rows and columns with stray cells far from the table, or copy the table to a new workbook.",
        "セルが{row}行目・{column}列まで広がっていますが、ほとんどが空か同じ内容です。表から離れた不要なセルの行と列を削除するか、表を新しいワークブックにコピーしてください。",
    ),
    "too_much_text": (
        "The workbook holds too much text to open. Delete the columns of long texts, such as questions or feedback, or copy the IDs and responses to a new workbook.",
        "ワークブックの文字の量が多すぎて開けません。問題文やフィードバックなど長い文章の列を削除するか、ID と解答を新しいワークブックにコピーしてください。",
    ),
    "unzip": (
        "The file in this zip is very large. Unpack it, and give the CSV itself.",
        "この zip の中のファイルは非常に大きいため、展開してから CSV を指定してください。",
    ),
    "no_such_sheet": (
        'There is no sheet "{sheet}". The sheets are: {sheets}.',
        "シート「{sheet}」はありません。シートは次のとおりです：{sheets}。",
        At("sheets"),
    ),
    "too_many": (
        "There are {count:,} files, and the limit is {most:,}. Put their rows in one table, with a column that names the class or the quiz.",
        "ファイルが{count:,}個あり、上限の{most:,}個を超えています。クラス名や小テスト名の列を加えて、1つの表にまとめてください。",
    ),
    "which_sheet": (
        "Several sheets hold a table: {sheets}. Choose one with [--sheet], or {command:repeat it|choose several} to read {command:several|them} together. If each is one rater's marks, use {command:xlpsych raters|the raters report}.",
        "表のあるシートが複数あります：{sheets}。[--sheet] で選んでください。{command:繰り返すと複数のシートを|複数選ぶと}まとめて読みます。評価者ごとの評点であれば、{command:xlpsych raters |評価者分析レポート}を使ってください。",
    ),
    "winsteps": ("Layout: Winsteps control file.", "形式：Winsteps の制御ファイル。"),
    "winsteps_unused": (
        "These Winsteps settings are not applied: {settings}.",
        "次の Winsteps の設定は適用していません：{settings}。",
    ),
    "winsteps_no_items": (
        "Items that the control file deletes: {items}.",
        "制御ファイルの指定で除外した項目：{items}。",
    ),
    "winsteps_no_persons": (
        "Rows that the control file deletes: {rows}.",
        "制御ファイルの指定で除外した行：{rows}。",
    ),
    "winsteps_setting": (
        "The Winsteps setting {setting}= is not supported, and the scores depend on it. Remove it, or export the scored responses from Winsteps (RFILE=).",
        "Winsteps の設定 {setting}= には対応していません。得点に関わる設定のため、削除するか、採点済みの解答を Winsteps から書き出してください（RFILE=）。",
    ),
    "winsteps_both": (
        "The Winsteps setting {setting}= is not supported together with {other}=. Export the scored responses from Winsteps (RFILE=).",
        "Winsteps の設定 {setting}= と {other}= の併用には対応していません。採点済みの解答を Winsteps から書き出してください（RFILE=）。",
    ),
    "winsteps_line": (
        'The Winsteps setting {setting}= has "{text}", which cannot be read. Correct it, or export the scored responses from Winsteps (RFILE=).',
        "Winsteps の設定 {setting}= の「{text}」を読めません。修正するか、採点済みの解答を Winsteps から書き出してください（RFILE=）。",
    ),
    "winsteps_plus": (
        'The line "{text}" ends in +, so the next must begin with +. Add that, or remove the +.',
        "「{text}」の行は + で終わっているため、次の行も + で始める必要があります。+ を加えるか、行末の + を削除してください。",
    ),
    "winsteps_record": (
        "The Winsteps setting FORMAT= takes {count} lines for each person, but the last person has fewer. Look for a missing line.",
        "Winsteps の設定 FORMAT= では1人につき{count}行ですが、最後の受験者の行が足りません。抜けている行がないか確認してください。",
    ),
    "spss_damaged": (
        "The SPSS file is damaged or cut short. Save it again, or export it from SPSS as xlsx or CSV.",
        "SPSS のファイルが壊れているか、途中で切れています。保存し直すか、SPSS から xlsx または CSV で書き出してください。",
    ),
    "spss_not_here": (
        "This copy of xlpsych cannot open SPSS files. Export the data from SPSS as xlsx or CSV, or install xlpsych on your computer.",
        "この xlpsych では SPSS のファイルを開けません。SPSS から xlsx または CSV で書き出すか、xlpsych をパソコンにインストールしてください。",
    ),
    "winsteps_no_data": (
        "The Winsteps control file has no data. It needs &END, the item labels, END NAMES, and then one line per person.",
        "Winsteps の制御ファイルにデータがありません。&END、項目名、END NAMES の後に、受験者1人につき1行が必要です。",
    ),
    "winsteps_data": (
        "The Winsteps setting {setting}= names {data}, which is not at hand. Paste its lines into the control file (data go after END NAMES, with no DATA=), or keep both files in one folder and use the command line.",
        "Winsteps の設定 {setting}= にある {data} を読めません。その内容を制御ファイルに貼り付ける（データは END NAMES の後に置き、DATA= は削除する）か、両方のファイルを同じフォルダーに置いてコマンドラインで実行してください。",
    ),
    "winsteps_number": (
        "The Winsteps setting {setting}= must be a whole number from 1.",
        "Winsteps の設定 {setting}= には 1 以上の整数を指定してください。",
    ),
    "winsteps_key": (
        "The Winsteps setting {setting}= has {found} entries, but needs {count}. Correct it, or export the scored responses from Winsteps (RFILE=).",
        "Winsteps の設定 {setting}= の値が{found}個です。{count}個必要です。設定を直すか、Winsteps から採点済みの解答を書き出してください（RFILE=）。",
    ),
}
