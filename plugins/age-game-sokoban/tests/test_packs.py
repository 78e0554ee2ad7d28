import pytest

from age_core import Playthrough, TextFile, UsageError
from age_game_sokoban.packs import read_pack

ONE, TWO = "#####\n#@$.#\n#####", " ####\n##  #\n*@$.#\n#####"
ROWS = [tuple(ONE.split("\n")), tuple(TWO.split("\n"))]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"{ONE}\n\n{TWO}", ["", ""]),
        (f"; 1\n\n{ONE}\n\n; 2\n'Dull'\n\n{TWO}\n", ["", "Dull"]),
        (f"Easy\n{ONE}\nDull\n{TWO}\n", ["Easy", "Dull"]),
        (f"{ONE}\n; Easy\n\n{TWO}\n; Hard\n", ["Easy", "Hard"]),
        (f"Title: Set\n\n{ONE}\nTitle: Easy\nAuthor: Zoe\n\n{TWO}\nTitle: Hard\n", ["Easy", "Hard"]),
        (f"Title: Set\n\nTitle: Easy\n{ONE}\n\nTitle: Hard\nAuthor: Zoe\n{TWO}\n", ["Easy", "Hard"]),
        (f":: Walls are # and boxes $\nLevel #1 costs $5.\n\n{ONE}\n-----\n{TWO}\n\n*****\n...\n", ["", ""]),
        (f"{ONE}\n...\n{TWO}", ["", ""]),
        (f"##########\n#        #\n# My set #\n##########\n\nLevel 1\n{ONE}\n# Level 2\n{TWO}", ["", ""]),
        (f"### 12 ###\n{ONE}\n###13###\n{TWO}", ["", ""]),
        (f"### Easy ###\n{ONE}\n\n##### C#\n{TWO}", ["Easy", "C#"]),
        (f"#1.\n{ONE}\n\n## 2\n{TWO}", ["", ""]),
        (f"{ONE}\n### 1 ###\n\n{TWO}\n# 2 #", ["", ""]),
        ("5#2-\n#@$.# // push\n; a comment\n5#\n\n-4#\n2#2 #\n*@$.#\n5#", ["", ""]),
        ("5#|#@$.#|5#\n\n-4#|2#2-#|\n*@$.#|5#", ["", ""]),
        ("5#|#pb.#|5#\n\n_2(2#)\n##__#\n*@$.#  ; a box is a wall here\n#####   ", ["", ""]),
        ("\n".join(f"\t{line}" for line in f"{ONE}\n\n{TWO}".split("\n")), ["", ""]),
    ],
)
def test_levels_are_found_among_notes(text, titles):
    assert [(each.rows, each.title) for each in read_pack(text).levels] == list(zip(ROWS, titles, strict=True))


@pytest.mark.parametrize("notes", ["Solution: rRRlu", "Solution (best)\nrRR\nlu\n\nSolution\nR", "; r2Rlu"])
def test_a_solution_belongs_to_the_level_above_it(notes):
    first, second = read_pack(f"{ONE}\n{notes}\n\n{TWO}").levels
    assert (first.solution, second.solution, second.title) == ("rRRlu", "", "")


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_may_be_in_any_usual_encoding(encoding, tmp_path):
    (tmp_path / "pack").write_bytes(f"Café\n{ONE}\n".replace("\n", "\r\n").encode(encoding))
    game = Playthrough("sokoban", options={"pack": tmp_path / "pack"})
    assert "Café" in "".join(cell[0] for cell in game.frame().cells[22])
    assert game.game.report()["picture"] == ONE.split("\n")


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("# $.#", "has no player"),
        ("#   #", "has no player"),
        ("#@$+#", "has 2 players"),
        ("#@$$.#", "has 2 boxes and 1 goal"),
        ("#@  #", "has no boxes"),
        ("#@$x.#", "has the unknown sign 'x' in row 2"),
        ("#@$.999999999999(99999#)", "is over 200 squares"),
    ],
)
def test_a_faulty_level_is_refused_by_number_and_line_and_spoils_no_other(row, fault):
    pack = TextFile("mine.sok", f"{ONE}\n\n#####\n{row}\n#####\n\n{TWO}")
    with pytest.raises(UsageError, match=f"in mine.sok, level 2, at line 5, {fault}"):
        Playthrough("sokoban", options={"pack": pack, "level": 2})
    game = Playthrough("sokoban", options={"pack": pack})
    assert "Refused: level 2, at line 5" in str(game.frame())
    game.run("right next")
    assert [game.game.report()[key] for key in ("level", "levels", "picture")] == [3, 3, TWO.split("\n")]


@pytest.mark.parametrize(("text", "row"), [("##x##\n#@$.#\n#####", 1), ("#####\n#@$.#\n###x#", 3)])
def test_a_slip_in_the_first_or_last_row_does_not_make_it_a_title(text, row):
    first, second = read_pack(f"{text}\n\n{TWO}").levels
    assert first.refusal == f"level 1, at line 1, has the unknown sign 'x' in row {row} (line {row})"
    assert (second.rows, second.title) == (ROWS[1], "")


@pytest.mark.parametrize(("text", "level", "cause"), [("Dear Sir", None, "has no levels"), (ONE, 2, "no level 2")])
def test_a_level_that_is_not_there_is_refused(text, level, cause):
    with pytest.raises(UsageError, match=cause):
        Playthrough("sokoban", options={"pack": TextFile("mine.sok", text), "level": level})


ROOM = ["  ####", "###  #", "#@$. #", "#    #", "# $. #", "######"]


def between_two_levels(rows):
    first, middle, last = read_pack("\n".join([ONE, "", *rows, "", TWO])).levels
    assert [first.rows, last.rows] == ROWS
    return middle


@pytest.mark.parametrize("place", range(len(ROOM)))
@pytest.mark.parametrize("form", ["{},", "{} 7", "{}  a note", "{} # a note", "x{}", "{}\\", "{} (1)", "\u3000{}"])
def test_a_stray_sign_by_any_row_has_the_whole_level_refused_and_its_line_named(form, place):
    level = between_two_levels([*ROOM[:place], form.format(ROOM[place]), *ROOM[place + 1 :]])
    assert level.refusal.startswith("level 2, at line 5, has the unknown sign")
    assert level.refusal.endswith(f"(line {5 + place})")


@pytest.mark.parametrize("place", range(len(ROOM)))
@pytest.mark.parametrize("form", ["{} // a note", "{}; a note", "{}\n; a note", "\f{}"])
def test_a_comment_or_a_page_break_by_any_row_is_passed_over(form, place):
    level = between_two_levels([*ROOM[:place], form.format(ROOM[place]), *ROOM[place + 1 :]])
    assert (list(level.rows), level.refusal) == (ROOM, "")


@pytest.mark.parametrize("place", range(1, len(ROOM)))
def test_neither_half_of_a_level_with_a_blank_line_in_it_is_played(place):
    level = between_two_levels([*ROOM[:place], "", *ROOM[place:]])
    assert level.refusal == f"level 2, at line 5, is cut in two by line {5 + place}, which is blank"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "heading", ["*** 12 ***", "*12*", "#-12-#", "### * 12 * ###", "### 12###", "### 1 - 2 ###", "### b12 ###"]
)
def test_a_framed_number_is_a_heading(heading, gap):
    levels = read_pack(gap.join([heading, ONE, heading, TWO])).levels
    assert [level.rows for level in levels] == ROWS


def test_code_that_looks_like_a_framed_number_is_a_row_inside_a_level():
    assert between_two_levels(["6#", "#@$.-#", "#-3-#", "6#"]).rows == ("######", "#@$. #", "#    #", "######")


def test_code_may_be_wrapped_before_a_bar():
    assert between_two_levels(["5#|#@$.#", "|5#"]).rows == ROWS[0]


def test_a_level_with_a_stray_sign_on_every_row_keeps_its_number():
    assert "unknown sign '\"'" in between_two_levels([f'"{row}",' for row in ROOM]).refusal


@pytest.mark.parametrize(("coded", "row"), [("2-|", ""), ("|", ""), ("-3*|", " ***"), ("2-2.$b", "  ..$$")])
def test_a_coded_row_needs_no_wall(coded, row):
    level = between_two_levels(["5#|", "#@$.#|", "5#|", coded, "5#|", "#*2-#|", "5#"])
    assert level.rows == (*ROWS[0], row, "#####", "#*  #", "#####")


@pytest.mark.parametrize(
    ("layout", "authors"),
    [
        ("First\n\n{}\nAuthor: Ann\n\nSecond\n\n{}\nAuthor: Bob\n", ["Ann", "Bob"]),
        ("First\n\n{}\nAuthor: Ann\n\nSecond\n\n{}\n", ["Ann", ""]),
        ("First\n\n{}\n\nAuthor: Ann\n\nSecond\n\n{}\n", ["Ann", ""]),
        ("First\n{}\nAuthor: Ann\nSecond\n{}\nAuthor: Bob", ["Ann", "Bob"]),
        ("Author: Zoe\n\nFirst\n\n{}\n\nSecond\n\n{}\nAuthor: Bob\n", ["Zoe", "Bob"]),
        ("Title: First\n{}\nAuthor: Ann\n\nTitle: Second\n{}\nAuthor: Bob\n", ["Ann", "Bob"]),
        ("Author: Ann\n{}\nTitle: First\n\nAuthor: Bob\n{}\nTitle: Second\n", ["Ann", "Bob"]),
        ("First\nAuthor: Ann\n\n{}\n\nSecond\nAuthor: Bob\n\n{}\n", ["Ann", "Bob"]),
        ("First\nAuthor: Ann\n{}\n\nSecond\nAuthor: Bob\n{}\n\nAuthor: Zoe\n", ["Ann", "Bob"]),
    ],
)
def test_each_title_and_author_is_of_its_own_level(layout, authors):
    levels = read_pack(layout.format(ONE, TWO)).levels
    assert [(level.title, level.author) for level in levels] == list(zip(["First", "Second"], authors, strict=True))


def test_the_first_levels_author_is_not_taken_for_the_packs():
    pack = read_pack(f"Author: Ann\n{ONE}\nTitle: A\n\n{ONE}\nTitle: B\n\nAuthor: Bob\n{ONE}\nTitle: C\n")
    assert [level.author for level in pack.levels] == ["Ann", "", "Bob"]


def test_titles_below_the_levels_stay_with_them_when_the_last_has_none():
    pack = read_pack(f"Title: Set\n\n{ONE}\nTitle: First\n\n{TWO}\n")
    assert [pack.title, *(level.title for level in pack.levels)] == ["Set", "First", ""]


@pytest.mark.parametrize("middle", [["#   #"] * 50_000, ["#3(-)#|" * 50_000]], ids=["plain", "coded"])
def test_a_very_tall_level_is_refused_and_is_not_kept_whole(middle):
    level = between_two_levels(["#####", "#@$.#", *middle, "#####"])
    assert (len(level.rows), level.refusal) == (201, "level 2, at line 5, is over 200 squares wide or high")


@pytest.mark.parametrize("code", ["199(199#|)\n\n", "999999r\n"], ids=["rows", "solution"])
def test_run_length_code_cannot_fill_the_memory(code):
    with pytest.raises(UsageError, match="mine is too large: written out in full, it is over the limit of 16 MB"):
        Playthrough("sokoban", options={"pack": TextFile("mine", f"{ONE}\nSolution:\n{code * 5000}")})
