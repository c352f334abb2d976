"""The English and Japanese words that teachers and their tools put in headings and margins."""

import re
from enum import Enum, auto
from functools import lru_cache

from xlpsych.cells.answers import KEY_LABEL
from xlpsych.cells.policy import MarginKind
from xlpsych.core.limits import MOST_COLUMNS
from xlpsych.core.names import plain
from xlpsych.text import translations


class Kind(Enum):
    """What a heading names. The kinds of id come first, the best first."""

    STUDENT_ID = auto()
    ID = auto()
    SEAT = auto()
    EMAIL = auto()
    SERIAL = auto()
    NAME = auto()
    CLASS = auto()
    TRAIT = auto()
    FORM = auto()
    TOTAL = auto()
    STATUS = auto()
    ATTEMPT = auto()
    TIME = auto()
    OTHER = auto()


IDS = (Kind.STUDENT_ID, Kind.ID, Kind.SEAT, Kind.EMAIL, Kind.SERIAL)

_PERSON = "student|pupil|candidate|examinee|learner|participant|respondent|person|subject|case"
_HITO = "学生|生徒|児童|受験者|受検者|受験生|回答者|解答者|参加者|被験者|学習者"
_HEADINGS = {
    Kind.STUDENT_ID: rf"({_PERSON}|sis|sisuser|roll|registration)(id|no|number|code|#)(number)?"
    rf"|idnumber|idナンバー|(学籍|受験|受検|個人|{_HITO})(番号|id|コード|no)|学生証番号|学番",
    Kind.ID: rf"[spu]?id|{_PERSON}|{_HITO}|(custom|external|zipgrade|user|login)id|username|user"
    r"|ユーザー?(id|名)|id番号",
    Kind.SEAT: r"(出席|名簿|整理)?番号|番|出席no|(seat|attendance)(no|number)",
    Kind.EMAIL: r"e?mail(address)?|メール(アドレス)?",
    Kind.SERIAL: r"n[or°]|number|#|row|index|unnamed0|連番|通し番号",
    Kind.NAME: rf"({_PERSON}|full|first|last|given|family|sur|fore)?names?|氏名|お?名前|姓名?|名"
    rf"|({_HITO})氏?名",
    Kind.CLASS: r"(quiz)?class(name|room|id|no)?|section|groups?|cohort|homeroom|period"
    r"|クラス名?|組|学級|グループ|群|班|セクション",
    Kind.TRAIT: r"gender|sex|year|gradelevel|school|department|faculty|major|institution|teacher"
    r"|性別|男女|学年|年|学校名?|学部|学科|所属|部署|所属組織",
    Kind.FORM: r"(test)?form|(key|test)?version|booklet|フォーム|版|冊子|問題冊子|バージョン",
    Kind.TOTAL: r"((sub|grand)?totals?(score|points|marks|correct)?|score|points|marks?)(/\d+)?"
    r"|.+total|sum|(raw|test|final|overall|%|percent(age)?)score|score%|(earned|possible)?points|marks?"
    r"|grade(/.*)?|average|mean|rank|%|percent(age|correct)?"
    r"|(n|num|number|%)(in)?correct|.*(合計|小計)(点|点数|得点)?|計|総点|総得点|総合点|素点|得点率?|点数"
    r"|スコア|評点(/.*)?|平均点?|順位|偏差値|(正答|正解|誤答)(数|率)|評価|成績|評定",
    Kind.STATUS: r"status|state|attendance|状態|ステータス|出欠|出席率",
    Kind.ATTEMPT: r"attempt(no|number)?|受験回数?|試行|回数",
    Kind.TIME: r"timestamp|(start|completion|end|lastmodified)?(time|date)|started(on)?|completed"
    r"|submitted|duration|timetaken|quizcreated|dataexported|タイムスタンプ|日付|日時|受験完了"
    r"|(開始|完了|終了|提出|最終変更|受験|実施|回答)(時刻|日時|日)|(所要|継続|解答|回答)時間|送信済み",
    Kind.OTHER: r"age|howoldareyou|yearsof.+|comments?|notes?|remarks?|memo|(quiz)?feedback"
    r"|quizname|sectioni?d|sectionsisid|progress|finished|pass(ed|/fail)|合否|判定"
    r"|年齢|備考|メモ|コメント|感想|ふりがな|フリガナ|よみがな|カナ|クイズのフィードバック",
}
_HEADING = re.compile("|".join(f"(?P<{kind.name}>{words})" for kind, words in _HEADINGS.items()))
_CONDITION = re.compile(
    r"(study|treatment|experimental)?(groups?|conditions?)|cond|treatment|intervention|arm"
    r"|(実験)?条件|群(分け|別)?|グループ|処遇|指導法"
)
_WRAPPING = re.compile(
    r"(?<=.)[(\[【].*[)\]】]|^\d+[.)] ?|^(please )?(enter |type |write |select |what is )?your "
    r"|^(which|what) (?=\w+ are you in)| are you in"
    r"|^あなたの|を.{0,12}(ください|下さい|入力|選択).*|[\s_.:?*\-・]"
)
_GRAND_TOTAL = re.compile(
    r"((grand)?totals?(score|points|marks|correct)?|(raw|test|overall)?score|(earned)?points|marks?)"
    r"(/[\d,]+)?|sum|grade/.*|(%|percent(age)?)(score|correct)?|score%|(n|num|number)correct"
    r"|(総?合計|総?得)(点|点数|得点|率)?|計|総点|素点|点数|スコア|評点(/.*)?|(正答|正解)(数|率)"
)
_MEASURES = {  # the headings of xlpsych's own results
    word
    for key in ("common.ability", "rasch_tables.measure")
    for word in translations(key).values()
}

SUMMARY_ROW = re.compile(
    r"((grand|sub|class|group|overall|column|item) ?)?(totals?|sum|average|avg\.?|mean)( .*)?"
    r"|median|sd|st(andard|d)?\.? ?dev(iation)?|variance|count|(%|percent(age)?|proportion).*"
    r"|(n|no\.?|number) (correct|right)|(item )?(difficulty|facility|discrimination)|p[ -]value"
    r"|(.*(合計|小計|平均)|総?計|標準偏差|分散|中央値|最高|最低|最大|最小|人数|通過率|識別力|難易度|困難度"
    r"|(項目)?(正答|正解|誤答|得点|無答|受験|欠席)者?(数|率))[点値]?( ?\(.*\))?"
)
POINTS_ROW = re.compile(
    r"配点|満点|points?|(points|marks) (possible|available)"
    r"|(max(imum)?|full) (points|score|marks?)|max\. .+|possible( points)?|(point )?value"
    r"|out of|weight"
)
# A sample of how to fill in the sheet.
ASIDE_ROW = re.compile(r"\(?((記入|入力)?例|見本|example|e\.g\.)\)?")
SECTION_ROW = re.compile(
    r"(section|topic|sub-?scale|sub-?test|skill|chapter|unit|standard|domain|strand)s?|part"
    r"|category|factor|passage|(大問|(評価の?)?観点|単元|領域|分野|技能|下位尺度|因子|セクション)(名|番号)?"
)
# Headings that a 0 refutes, and those that promise two or three values.
NEVER_ZERO = re.compile("name|time|date|age|year|e?mail|number|row")
TWO_WAY = re.compile(
    r".*(gender|sex|性別|男女).*|pass(ed|/fail)?|finished|status|合否|判定|出欠|状態"
)
SCHOOL_YEAR = ("学年", "年", "grade level")
TEACHER = re.compile("teacher|instructor|master|model|教師|教員|先生|担任|模範")
ESSAY = re.compile(r"(essay|英?作文|記述|論述|小論文).{0,12}")
ITEM_WORD = re.compile(
    r"(item|question|q|task|問題?|[大小設]問|項目|質問)[ _]?(id|no\.?|number|name|番号|名)?"
)
ITEM_NAME = re.compile(r"(q|item|question|no|問題?|設問|項目|質問|第)[ ._-]*\d+.*")
QUIZ_NAME = re.compile(r"(quiz|test|week|lesson|小?テスト)[ ._-]*\d+|\d+(回|週)目?")

UNFINISHED = frozenset(
    [
        "in progress",
        "never submitted",
        "overdue",
        "進行中",
        "未送信",
        "未提出",
        "期限切れ",
        "期限超過",
    ]
)


@lru_cache(MOST_COLUMNS)
def heading_kind(heading: str) -> Kind | None:
    match = _HEADING.fullmatch(_WRAPPING.sub("", plain(heading))) if len(heading) < 80 else None
    return Kind[match.lastgroup] if match and match.lastgroup else None


def names_condition(heading: str) -> bool:
    """Whether the heading is that of a study's groups, as against the school's classes."""
    return bool(_CONDITION.fullmatch(_WRAPPING.sub("", plain(heading[:80]))))


def is_grand_total(heading: str) -> bool:
    """Of the whole test: "Total" and "%" are, but not "Reading total", "Grade" or "Rank"."""
    bracket = re.search(r"[(\[【](.*)[)\]】]", plain(heading))
    names_a_part = bracket and not re.search(r"\d|%|points|点", bracket[1])
    return not names_a_part and bool(_GRAND_TOTAL.fullmatch(_WRAPPING.sub("", plain(heading))))


def names_students(heading: str) -> bool:
    return heading_kind(heading) in (*IDS, Kind.NAME)


@lru_cache(MOST_COLUMNS)
def margin_headed(heading: str) -> MarginKind | None:
    """What a column of numbers holds, if its heading is no item's."""
    if (kind := heading_kind(heading)) is None:
        return MarginKind.TOTAL_COLUMN if heading in _MEASURES else None
    if names_students(heading):
        return MarginKind.ID_COLUMN
    margins = {Kind.CLASS: MarginKind.GROUP_COLUMN, Kind.TOTAL: MarginKind.TOTAL_COLUMN}
    return margins.get(kind, MarginKind.OTHER_COLUMN)


def first_cell(row: list[str]) -> str:
    return next(filter(None, row), "")


def row_label(text: str) -> str:
    return plain(text[:80]).strip(":[]【】<> ")


def is_numbered(text: str) -> bool:
    """As "Q1" and "No. 1" are."""
    return bool(ITEM_NAME.fullmatch(row_label(text)))


def is_essay(heading: str) -> bool:
    return bool(ESSAY.fullmatch(row_label(heading)))


def names_an_item(text: str) -> bool:
    """Students are numbered "No. 1" as well."""
    return is_numbered(text) and not row_label(text).startswith("no")


def is_key(text: str) -> bool:
    """Whether a row's label is that of the right answers, or of the points on offer."""
    label = row_label(text)
    return bool(KEY_LABEL.fullmatch(label) or POINTS_ROW.fullmatch(label))


@lru_cache(1024)  # each formula on a range asks about the same names
def is_no_person(text: str) -> bool:
    label = row_label(text)
    return bool(SUMMARY_ROW.fullmatch(label) or SECTION_ROW.fullmatch(label)) or is_key(text)


@lru_cache(MOST_COLUMNS)
def stem(heading: str) -> str | None:
    """What stands before the number in a numbered heading: "q" for Q12."""
    match = re.match(r"(\D{0,24})\d", plain(heading[:40]))
    return match[1] if match else None
