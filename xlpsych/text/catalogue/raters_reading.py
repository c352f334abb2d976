"""Reading ratings by several raters: the account, the refusals and the options."""

from xlpsych.text.place import ROLES, At

TEXT = {
    "read": (
        "Read {count:,} marks for {students:,} {students:student|students}. Raters: {raters}. Criteria: {criteria}.",
        "学生{students:,}人分、{count:,}個の評点を読み取りました。評価者：{raters}。観点：{criteria}。",
    ),
    "rater_column": ("Raters: {column}.", "評価者：{column}。", At(ROLES)),
    "criterion_column": ("Criteria: {column}.", "観点：{column}。", At()),
    "raters_across": (
        "The raters stand side by side: {names}.",
        "評価者は横に並んでいます：{names}。",
    ),
    "students_across": (
        "The students stand side by side: {names}.",
        "学生は横に並んでいます：{names}。",
    ),
    "taken_for_raters": (
        "No column names the raters, so the headings were taken for their names: {names}. If they are one rater's criteria, use the test report instead.",
        "評価者の列がないため、見出し（{names}）を評価者の名前とみなしました。1人の評価者の観点であれば、テスト分析レポートを使ってください。",
    ),
    "markings": (
        "Each script's markings stand side by side, under the same criteria.",
        "各答案の複数の採点が、同じ観点の見出しで横に並んでいます。",
    ),
    "nth_rater": ("Rater {number}", "評価者{number}"),
    "rater_per_sheet": (
        "Each file or sheet is one rater's: {names}.",
        "ファイルまたはシートごとに1人の評価者です：{names}。",
    ),
    "student_per_sheet": (
        "Each file or sheet is one student's: {names}.",
        "ファイルまたはシートごとに1人の学生です：{names}。",
    ),
    "sheet": ("Sheet", "シート"),
    "sheets_skipped": (
        "Sheets that were not read: {sheets}.",
        "読み取らなかったシート：{sheets}。",
    ),
    "facet": (
        'The fair scores also allow for "{name}": {labels}.',
        "調整得点では「{name}」（{labels}）の違いも考慮します。",
    ),
    "ladder": ("Labels count as marks: {levels}.", "記号は次の評点として数えます：{levels}。"),
    "repeats_dropped": (
        "{count:,} {count:mark|marks} that a rater gave twice {count:was|were} left out.",
        "同じ評価者が重ねて付けた評点{count:,}個を除きました。",
    ),
    "in_two_classes": (
        "These stand in more than one class, and were taken for different students: {names}. If one is a single student, correct the class.",
        "次の名前（ID）は複数のクラスにあるため、別の学生とみなしました：{names}。同じ学生であれば、クラスを直してください。",
    ),
    "lone_raters": (
        "These raters marked only one script each: {names}. If that is another rater's name misspelt, correct it.",
        "次の評価者は答案を1件しか採点していません：{names}。ほかの評価者の名前の入力ミスであれば、直してください。",
    ),
    "in_sheet": ("{place} of {name}", "{name} の{place}"),
    "twice": (
        '{message} Correct or delete one, or keep the later with [--attempts last]. If they are different pieces of work, add a column headed "Task", or name yours with [--facet].',
        "{message}どちらかを直すか削除するか、[--attempts last] で後の評点を使ってください。別の課題であれば、「課題」という見出しの列を加えるか、その列を [--facet] で指定してください。",
    ),
    "not_a_mark": (
        'The cell in {place} holds "{text}", which is not a mark. Type a number, or empty the cell. If the levels are words, list them from low to high with [--scale].',
        "{place}の「{text}」は評点ではありません。数値を入力するか、空欄にしてください。段階が言葉であれば、[--scale] で低い順に指定してください。",
    ),
    "no_headings": (
        'No heading row was found. Add one, such as "Student, Rater, Content, Grammar", or name it with [--heading-row].',
        "見出しの行が見つかりません。「学生、評価者、内容、文法」のような見出しを加えるか、[--heading-row] で指定してください。",
    ),
    "no_marks": (
        "No column holds marks. Name the columns with [--items]. If the levels are words, list them from low to high with [--scale].",
        "評点の列がありません。[--items] で列を指定してください。段階が言葉であれば、[--scale] で低い順に指定してください。",
    ),
    "no_student_column": (
        'No column names the students. Head theirs "Student", or name it with [--id].',
        "学生の列が見つかりません。見出しを「学生」にするか、[--id] で指定してください。",
    ),
    "no_rater_column": (
        "The headings in row {row} name no rater, so these seem to be a single rater's marks. Add the other raters' files, or a column headed \"Rater\". Or name the raters' column, or one column for each rater, with [--rater].",
        "{row}行目の見出しに評価者がないため、評価者は1人だけのようです。ほかの評価者のファイルか、「評価者」という見出しの列を加えてください。評価者の列（または評価者ごとの列）は [--rater] でも指定できます。",
    ),
    "which_marks": (
        "Each row is one criterion, but several columns hold numbers: {columns}. Name the one with the marks with [--items], or the raters' columns with [--rater].",
        "1行が1つの観点ですが、数値の列が複数あります（{columns}）。評点の列を [--items] で、または評価者ごとの列を [--rater] で指定してください。",
    ),
    "which_rater": (
        "Several columns name raters ({columns}), but the marks do not repeat for each. Name the right one with [--rater].",
        "評価者の列が複数あります（{columns}）が、評点の列がそれぞれに対応していません。正しい列を [--rater] で指定してください。",
    ),
    "which_students": (
        "No heading shows which column names the students and which the raters. If the students are in {first_column}, give [--id {first}]; if in {second_column}, [--id {second}].",
        "どの列が学生で、どの列が評価者か、見出しから判断できません。学生が{first_column}なら [--id {first}]、{second_column}なら [--id {second}] を指定してください。",
    ),
    "recurring": (
        '{count:,} students have more than one row, such as {name} in rows {row} and {other}, and would be counted more than once. For marks by several raters, {command:run "xlpsych raters"|use "Raters report"}. For several attempts, give [--attempts first], [--attempts last] or [--attempts best]; for parts of one test, [--attempts join]. To count every row as a student, give [--attempts all].',
        "{count:,}人の学生に複数の行があり（例：{row}行目と{other}行目の {name}）、同じ学生を重ねて数えてしまいます。複数の評価者の評点には{command: xlpsych raters |「評価者分析レポート」}を使ってください。複数回の受験であれば [--attempts first]、[--attempts last]、[--attempts best] のいずれか、1つのテストの各部分であれば [--attempts join]、各行を別の学生とするには [--attempts all] を指定してください。",
    ),
    "recurring_in": (
        'Does {place} name the students? Then they have several rows each, such as {name} in rows {row} and {other}, and would be counted more than once. For marks by several raters, {command:run "xlpsych raters"|use "Raters report"}. For several attempts, give that column as [--id]. To count every row as a student, give [--attempts all].',
        "{place}は学生を表していますか。その場合は1人に複数の行があり（例：{row}行目と{other}行目の {name}）、同じ学生を重ねて数えてしまいます。複数の評価者の評点には{command: xlpsych raters |「評価者分析レポート」}を使ってください。複数回の受験であれば、その列を [--id] に指定してください。各行を別の学生とするには [--attempts all] を指定してください。",
    ),
    "these_are_ratings": (
        'These are marks from several raters, and a test analysis would count each student once for every rater. {command:Run "xlpsych raters" on them|Use "Raters report"} instead, which allows for harsh and lenient raters.',
        "これは複数の評価者による評点です。テストとして分析すると、同じ学生を評価者の数だけ数えてしまいます。評価者の厳しさを考慮する{command: xlpsych raters |「評価者分析レポート」}を使ってください。",
        At("raters"),
    ),
    "facets_setting": (
        "xlpsych cannot follow {setting} in a Facets file. Save the ratings as a table with headings: student, rater, and a column for each criterion.",
        "Facets のファイルの {setting} には対応していません。評点を、見出し付きの表（学生、評価者、各観点の列）として保存してください。",
    ),
    "facets_no_data": (
        "The Facets file has no data. Put its lines under an empty Data=, or name their file after Data=.",
        "Facets のファイルにデータがありません。値のない Data= の下にデータの行を置くか、Data= にデータのファイル名を指定してください。",
    ),
    "facets_data": (
        "The Facets setting {setting}= names {data}, which is not at hand. Paste its lines under an empty Data=, or keep both files in one folder and use the command line.",
        "Facets の設定 {setting}= にある {data} を読めません。その内容を、値を消した Data= の下に貼り付けるか、両方のファイルを同じフォルダーに置いてコマンドラインで実行してください。",
    ),
    "facets_line": (
        "Line {row} of the Facets data is not {facets} elements and their marks. Correct it. Weighted or repeated lines are not read.",
        "Facets のデータの{row}行目が、{facets}個の要素と評点になっていません。直してください。重み付きの行や反復指定の行は読めません。",
    ),
    "facets_dropped": (
        "As in Facets, {count:,} {count:mark was|marks were} left out: above the top that Models= gives, or of an element that Labels= does not list.",
        "Facets と同様に、Models= の上限を超える評点と Labels= にない要素の評点、計{count:,}個を除きました。",
    ),
    "facets_scales": (
        "The # in Models= was not applied. For thresholds of each criterion's own, choose the partial credit model{command: with --model pcm|}.",
        "Models= の # は適用していません。観点ごとの閾値にするには、部分得点モデル{command:（--model pcm）|}を選んでください。",
    ),
    "facets_anchors": (
        "The anchor values in Labels= were not used. To anchor raters, give their severities with [--anchors].",
        "Labels= のアンカー値は使っていません。評価者を固定するには、厳しさを [--anchors] で指定してください。",
    ),
    "rater_help": (
        "The column that names the raters; or one column of marks for each rater.",
        "評価者の名前の列。または、評価者ごとの評点の列。",
    ),
    "facet_help": (
        "A column that names the task, the occasion or another facet.",
        "課題や時期など、追加の相を表す列。",
    ),
    "rater_remedy": ("Rater column", "評価者の列"),
    "facet_remedy": ("Task or occasion column", "課題・時期の列"),
    "facet_role": ("Task or occasion", "課題・時期"),
}
