import pytest

from age_core import Playthrough, TextFile, UsageError
from age_game_sokoban.packs import read_pack

PACK = """<?xml version="1.0" encoding="{encoding}"?>
<!DOCTYPE SokobanLevels SYSTEM "SokobanLev.dtd">
<SokobanLevels>
  <Title>Nuts &amp; bolts</Title>
  <Description>
#####
#@$.#
#####
  </Description>
  <LevelCollection Copyright="{author}">
    <Level Id="Shove" Width="5" Height="3">
      <L>#####</L>
      <L>#@$.#</L>
      <L>#####</L>
    </Level>
    <Level Id="2" Copyright="Bob"><L> ####</L><L>##--#</L><L>*@$.#</L><L>#####</L></Level>
  </LevelCollection>
</SokobanLevels>
"""
PLAIN = PACK.format(encoding="utf-8", author="Ann")


@pytest.mark.parametrize("lead", ["", "\n \n"])
def test_levels_have_their_titles_and_authors(lead):
    pack = read_pack(lead + PLAIN)
    assert pack.title == "Nuts & bolts"
    assert [(level.title, level.author, level.line - lead.count("\n"), level.rows) for level in pack.levels] == [
        ("Shove", "Ann", 11, ("#####", "#@$.#", "#####")),
        ("", "Bob", 16, (" ####", "##  #", "*@$.#", "#####")),
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("encoding", "author"),
    [("ISO-8859-1", "François"), ("windows-1251", "Жора"), ("ISO-8859-2", "Łoś"), ("UTF-8", "Zoë"), ("UTF-16", "Жора")],
)
def test_it_plays_in_the_encoding_that_it_declares(encoding, author, tmp_path):
    (tmp_path / "pack.slc").write_bytes(PACK.format(encoding=encoding, author=author).encode(encoding))
    game = Playthrough("sokoban", options={"pack": tmp_path / "pack.slc"})
    assert f"This level is by {author}." in "".join(game.frame().rich_lines)
    game.run("right")
    assert game.game.report()["solved"]


def test_the_dtd_is_not_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "SokobanLev.dtd").write_text('<!ATTLIST Level Copyright CDATA "The DTD">')
    assert read_pack(PLAIN.replace("Shove", "Push")).levels[0].author == "Ann"


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('SYSTEM "SokobanLev.dtd"', '[<!ENTITY a "b">]', "declares XML entities"),
        ('SYSTEM "SokobanLev.dtd"', '[<!ENTITY % a SYSTEM "other.dtd">]', "declares XML entities"),
        ("Shove", "Caf&eacute;", r"not well-formed XML: see line 11 \(undefined entity\)"),
        ("</SokobanLevels>", "", "not well-formed XML: see line 19"),
        ("<L>#@$.#", "<L>#@$.#,", r"level 1, at line 11, has the unknown sign ',' in row 2 \(line 13\)"),
        ('Height="3">', "/><Level>", "level 1, at line 11, has no player"),
        ("<L>#@$.#</L>", "<L>#@$.#</L>" * 300, "level 1, at line 11, is over 200 squares"),
    ],
    ids=["entity", "outside entity", "unknown entity", "cut short", "stray sign", "empty", "tall"],
)
def test_a_fault_is_named(right, wrong, cause):
    with pytest.raises(UsageError, match=cause):
        Playthrough("sokoban", options={"pack": TextFile("mine.slc", PLAIN.replace(right, wrong)), "level": 1})
