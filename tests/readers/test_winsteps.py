"""Winsteps control files. The expected scores follow the rules and examples in its manual."""

import numpy as np
import pytest

from tests.readers import quiz
from tests.readers.quiz import (
    IDS,
    SCORES,
    WINSTEPS,
    account,
    assert_quiz,
    assert_scores,
    reading,
    refusal,
)
from xlpsych.readers import read

NAN = float("nan")
RATINGS = [[1, 2, 3, 4], [4, 4, 1, 2], [2, 3, 3, 1]]


def with_settings(settings):
    return WINSTEPS.replace("&end", f"{settings}\n&end")


def rated(settings, data="S1 1234\nS2 4412\nS3 2331\n"):
    return f"ITEM1=4\nNI=4\nCODES=1234\n{settings}\n&END\nEND NAMES\n{data}"


def test_a_keyed_file():
    assert_quiz(reading(WINSTEPS))
    assert reading(WINSTEPS).responses.rows[0] == 17
    assert reading(WINSTEPS).answers[0].right_options() == ["C"]
    assert "cut short" in refusal(WINSTEPS[:-3])


def test_wide_codes():
    wide = 'ITEM1=1\nNI=2\nXWIDE=2\nNAME1=6\nCODES=" 1 210"\nNEWSCORE=" 0 1 2"\n&END\nEND NAMES\n'
    found = reading(wide + " 110 S1\n 2 9 S2\n10 1 S3\n")
    assert_scores(found, [[0, 2], [1, NAN], [2, 0]])
    assert found.responses.persons == ["S1", "S2", "S3"]


def test_other_files(tmp_path):
    control = "NI=5\nITEM1=6\nDA=C:\\Winsteps\\quiz.dat\nPDF=out.txt\n&END\n" + "\n".join(
        quiz.ITEMS
    )
    (tmp_path / "quiz.txt").write_text(control)
    assert "DATA= names quiz.dat" in refusal(tmp_path / "quiz.txt")
    lines = (f"{who} {''.join(map(str, scores))}\r\n" for who, _, scores in quiz.STUDENTS)
    (tmp_path / "quiz.dat").write_text("".join(lines))
    assert "PDFILE= names out.txt" in refusal(tmp_path / "quiz.txt")
    (tmp_path / "out.txt").write_text("; misfits\n2 4\n9 1.25\n")
    found = read(tmp_path / "quiz.txt")
    assert found.responses.persons == [IDS[n] for n in (0, 4, 5, 6, 7, 9)]
    assert found.responses.items == quiz.ITEMS


@pytest.mark.parametrize(
    ("usual", "typed"),
    [
        ("codes=ABCD", "COD = ABCD,"),
        ("codes=ABCD", "CODE='ABCD' ; four"),
        ("codes=ABCD", "CODES=A+ ; first\n\n  +B+\n+CD"),
        ("key1=CADBA", 'KEY1="CAD+\n+BA",'),
        ("ni=5", "NI = 5 ,\nITEM=Question\nPERSON=Pupil\nFORMFD=^\nDATESHOW=No"),
        ("ni=5", 'NI=5\nCUTLO=0\nKEYFRM=0\nPSELECT=*\nDELIMITER=" "\nIDELETE=\nIAFILE='),
        ("ni=5", "NI=5\nCLFILE=*\nA first\n*\nNEWSCORE=4321"),
    ],
)
def test_syntax(usual, typed):
    assert_quiz(reading(WINSTEPS.replace(usual, typed)))


@pytest.mark.parametrize(
    ("settings", "scores"),
    [
        ("", RATINGS),
        ("NEW=0011", [[0, 0, 1, 1], [1, 1, 0, 0], [0, 1, 1, 0]]),
        ("NEWS=4321\nRESC=01", [[1, 3, 3, 4], [4, 1, 1, 2], [2, 2, 3, 1]]),
        ("NEWS=4321\nRESCORE=*\n2 1\n*", [[1, 3, 3, 4], [4, 1, 1, 2], [2, 2, 3, 1]]),
        ("IREFER=FFrr\nIVALUEF=1234\nIVALUER=4321", [[1, 2, 2, 1], [4, 4, 4, 3], [2, 3, 2, 4]]),
        ("IREF=*\n3-4 R\n*\nIVALR=432*", [[1, 2, 2, NAN], [4, 4, 4, 3], [2, 3, 2, 4]]),
        ("CODES=123", [[1, 2, 3, NAN], [NAN, NAN, 1, 2], [2, 3, 3, 1]]),
        ("CODES=123\nMISSING-SCORED=1", [[1, 2, 3, 1], [1, 1, 1, 2], [2, 3, 3, 1]]),
        ("KEY1=1231\nKEY2=44**", [[1, 1, 1, 0], [2, 2, 0, 0], [0, 0, 1, 1]]),
        ("KEY1=1231\nKEY2=44**\nKEYSCR=11", [[1, 1, 1, 0], [1, 1, 0, 0], [0, 0, 1, 1]]),
        ("KEY1=12**\nRESCORE=1100", [[1, 1, 3, 4], [0, 0, 1, 2], [0, 0, 3, 1]]),
        ("IDELETE=1,3", [[2, 4], [4, 2], [3, 1]]),
        ("IDEL=+2-4 3", [[2, 4], [4, 2], [3, 1]]),
        ("IDFILE=*\n1 3\n+2\n*", [[2, 4], [4, 2], [3, 1]]),
        ("PDELETE=2", RATINGS[::2]),
        ("PDFILE=*\n+2-3\n*", RATINGS[1:]),
        ("FORMAT=(3A,T6,2A,TL4,2A1)", [[3, 4, 1, 2], [1, 2, 4, 4], [3, 1, 2, 3]]),
    ],
)
def test_settings_that_change_the_scores(settings, scores):
    assert_scores(reading(rated(settings)), scores)


def test_the_account_names_what_is_deleted_or_not_applied():
    said = account(reading(with_settings("IDELETE=2\nPDELETE=1\nIAFILE=*\n1 0.5\n*")))
    assert "deletes: Q2." in said and "deletes: 22." in said and "not applied: IAFILE" in said


@pytest.mark.parametrize(
    ("settings", "data"),
    [
        ("FORM=(3A,2(A,X)/TR1,2A)", "S1 1,2\n 34\n; next\nS2 4,4\n 12\n\nS3 2,3\n 31\n"),
        ("FORMAT=(3A,4A,/)", "S1 1234\nx\nS2 4412\nx\nS3 2331\nx\n"),
        ("ITEM1=2\nDELIMITER=,", "S1,1,2,3,4\nS2, 4, 4, 1, 2\nS3,2,3,3,1\n"),
        ("ITEM1=2\nSEP=Tab", "S1\t1\t2\t3\t4\nS2\t4\t4\t1\t2\nS3\t2\t3\t3\t1\n"),
    ],
)
def test_data_in_other_shapes(settings, data):
    found = reading(rated(settings, data))
    assert_scores(found, RATINGS)
    assert found.responses.persons == ["S1", "S2", "S3"]


def test_data_straight_after_the_settings():
    assert_scores(reading(rated("INUMB=Y").replace("END NAMES\n", "")), RATINGS)


@pytest.mark.parametrize(
    ("settings", "score"), [("", NAN), ("MISSCORE=0", 0), ('CODES="ABCD "', 0)]
)
def test_a_blank_under_a_key_is_as_the_file_says(settings, score):
    scores = np.array(SCORES, dtype=float)
    scores[1, 4] = score
    assert_scores(reading(with_settings(settings).replace("CBDBC", "CBDB")), scores)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("MFORMS=*\nL=1\n*", "MFORMS= is not supported"),
        ("edf=edits.txt", "EDFILE= is not supported"),
        ("PSEL=?0", "PSELECT= is not supported"),
        ("PSELECT=0", "PSELECT= is not supported"),
        ("IWEIGHT=*\n1 2\n*", "IWEIGHT= is not supported"),
        ("CUTLO=-1", "CUTLO= is not supported"),
        ("SPFILE=more.txt", "SPFILE= is not supported"),
        ("IREFER=AAAA\nKEY1=1234", "together with KEY1="),
        ("NEWSCORE=01", "NEWSCORE= has 2 entries"),
        ("IDELETE=first", 'IDELETE= has "first"'),
        ("FORMAT=(3A,4F1)", 'FORMAT= has "(3A,4F1)"'),
        ("FORMAT=(9999(9999(A)))", "FORMAT= has"),
        ("FORMAT=(7A/A)", "takes 2 lines"),
        ("CODES=12+\nNAME1=1", "must begin with +"),
        ("DATA=other.txt", "DATA= names other.txt"),
    ],
)
def test_refusals(settings, words):
    assert words in refusal(rated(settings))


def test_persons_may_share_a_label():
    found = reading(rated("", "".join(f"{label}  1234\n{label}  4412\n" for label in "FMX")))
    assert found.responses.persons == [*"FFMMXX"]
