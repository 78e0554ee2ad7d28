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
    assert first.refusal == f"level 1, at line 1, has the unknown sign 'x' in row {row}"
    assert (second.rows, second.title) == (ROWS[1], "")


@pytest.mark.parametrize(("text", "level", "cause"), [("Dear Sir", None, "has no levels"), (ONE, 2, "no level 2")])
def test_a_level_that_is_not_there_is_refused(text, level, cause):
    with pytest.raises(UsageError, match=cause):
        Playthrough("sokoban", options={"pack": TextFile("mine.sok", text), "level": level})
