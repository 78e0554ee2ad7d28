"""`age export`, through the command, with no browser."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import textwrap
import urllib.error
import urllib.request
import zipfile
from html.parser import HTMLParser
from importlib.util import find_spec
from pathlib import Path

import pytest

from age_core import UsageError
from age_web.export.destinations import destination

pytestmark = pytest.mark.ci

GAME = """
from dataclasses import dataclass
from age_core import Blueprint, Game, TextFile, char, movement
{top}

@dataclass
class Options:
    motto: str = "hello"
    level: TextFile | None = None

class Demo(Game):
    '''A <b>bold</b> game.'''
    options = Options()

    def setup(self, board):
        board.add(Blueprint("dot", char("@", colour="red")), at=(1, 1))

    def status(self):
        return [self.options.motto, self.options.level.name if self.options.level else ""]

    def later(self):
        {later}
"""
MOVEMENT = """
from age_core import hookimpl
class Drift:
    def step(self, me, tick):
        return (1, 0)
@hookimpl
def age_movements():
    return {{"{name}": Drift}}
"""


def game(top="", later="pass"):
    return GAME.format(top=top, later=later)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def contents(folder):
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*") if each.is_file()}


class Page(HTMLParser):
    """A page as a browser would take it, with the files that its archives unpack to."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text, self._id, self.files = [], [], {}, None, {}
        self.feed(path.read_text(encoding="utf-8"))
        self.setup = json.loads(self.text.get("setup", '{"archives": []}'))
        for each in self.setup["archives"]:
            self.addresses.append(each["url"])
            with zipfile.ZipFile(path.parent / each["url"]) as archive:
                self.files |= {f"{each['into']}/{name}": archive.read(name) for name in archive.namelist()}

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src")]
        self._id = dict(attributes).get("id")

    def handle_endtag(self, tag):
        self._id = None

    def handle_data(self, data):
        self.text[self._id] = self.text.get(self._id, "") + data

    def under(self, folder):
        return {name.removeprefix(folder) for name in self.files if name.startswith(folder)}

    @property
    def distributions(self):
        return {name.partition("-")[0] for name in self.under("/packages/") if name.endswith(".dist-info/METADATA")}


class Author:
    """Someone with a folder of work, and a site-packages of their own."""

    def __init__(self, root):
        self.root, self.folder, self.packages = root, root / "work", root / "packages"
        write(self.folder, {"demo.py": game()})
        self.packages.mkdir()

    def start(self, *words):
        program = (
            f"import site, sys; site.addsitedir({str(self.packages)!r}); import age_core.cli as c; sys.exit(c.main())"
        )
        return subprocess.Popen(
            [sys.executable, "-I", "-c", program, *words],
            cwd=self.folder,
            env={**os.environ, "AGE_HOME": str(self.root / "home")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def export(self, *words, out="site", status=0):
        process = self.start("export", *words, "--out", out)
        self.said, self.warned = process.communicate(timeout=120)
        assert process.returncode == status, self.warned
        assert "Traceback" not in self.warned
        index = self.folder / out / "index.html"
        return Page(index) if index.exists() else None

    def refused(self, *words):
        self.export(*words, status=2)
        assert not (self.folder / "site").exists()
        return self.warned

    def install(self, name, files, requires=(), *, plugin=False):
        """Lay a distribution out as an installer does."""
        about = f"{name}-1.0.dist-info"
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
        files = {**files, f"{about}/METADATA": metadata + "".join(f"Requires-Dist: {each}\n" for each in requires)}
        if plugin:
            files[f"{about}/entry_points.txt"] = f"[age]\nplugin = {name}\n"
        write(self.packages, {**files, f"{about}/RECORD": "".join(f"{each},,\n" for each in files)})


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path)


@pytest.mark.parametrize("library", ["age_sound", "jingles"])
def test_age_sound_is_taken_without_its_device_even_through_another_library(author, library):
    author.install("jingles", {"jingles.py": "from age_sound import COIN"}, ["age-sound"])
    write(author.folder, {"demo.py": game(f"from {library} import COIN")})

    page = author.export("demo.py")

    assert "age_sound" in page.distributions
    assert not page.distributions & {"miniaudio", "cffi"}
    assert author.warned == ""


def test_a_site_has_the_first_frame_the_engine_and_only_relative_addresses(author):
    page = author.export("demo.py", "--seed", str(2**70))

    assert page.text["screen"].split("\n")[3].startswith("| @ ")
    assert (page.setup["game"], int(page.setup["seed"])) == ("./demo.py", 2**70)
    assert all(not re.match(r"/|\w+:", each) and (author.folder / "site" / each).is_file() for each in page.addresses)
    assert {"age_core", "age_web", "pluggy"} <= page.distributions
    assert not page.distributions & {"packaging", "websockets", "tomli"}
    assert {name.split("/")[0] for name in page.under("/packages/age_web/")} == {
        *("__init__.py", "browser", "controls.py", "frames.py", "sheets.py", "sounds.py")
    }
    assert not any(name.startswith("age_web") and "entry_points" in name for name in page.under("/packages/"))
    assert "Permission is hereby granted" in (author.folder / "site/licences.txt").read_text().partition("pluggy")[2]
    assert sum(map(len, contents(author.folder / "site").values())) < 500_000


def test_a_bot_in_a_file_is_taken_with_what_it_imports_and_so_is_one_that_a_preset_seats(author):
    bot = "import habits\nclass Idle:\n    def choose(self, play, player): return None"
    seats = 'board.add_player("A"); board.add_player("B", bot="rival.py" * (self.options.motto == "duel"))'
    duel = game().replace("board.add(B", f"{seats}; board.add(B")
    duel = duel.replace("    level:", '    menu_presets = {"Duel": {"motto": "duel"}}\n    level:')
    write(author.folder, {"duel.py": duel, "idle.py": bot, "rival.py": bot, "habits.py": ""})

    author.export("duel.py", "--bot", "1=idle.py")
    assert re.findall(r"file +(\S+)", author.said) == ["duel.py", "habits.py", "idle.py", "rival.py"]


def test_it_takes_what_is_imported_or_included_and_nothing_else(author):
    wanted = {
        "demo.py": game("import rules\nfrom art import *", "from world.maps import cave"),
        "rules.py": "import importlib\ndef late(): importlib.import_module('by_name')",
        "by_name.py": "",
        "art/__init__.py": "__all__ = ['ship']",
        "art/ship.py": "from . import hull\nfrom .deep.paint import RED",
        "art/hull.py": "",
        "art/deep/paint.py": "RED = 1",
        "world/maps/cave.py": "",
        "data/one.txt": "1",
        "data/script.py": "import for_script",
        "for_script.py": "",
    }
    private = ["notes.txt", "keys.py", "art/unused.py", "world/plans.py", "data/.env", "data/__pycache__/a.pyc"]
    write(author.folder, wanted | dict.fromkeys(private, "SECRET = 1"))
    (author.folder / "data/link.txt").symlink_to(author.folder / "notes.txt")

    page = author.export("demo.py", "--include", "data")

    assert page.under("/game/") == set(wanted)
    assert set(re.findall(r"file +(\S+)", author.said)) == set(wanted)


def test_a_file_option_is_embedded_and_no_path_of_this_machine_is(author):
    write(author.root, {"elsewhere/cave.txt": "#..#\r\n"})

    page = author.export(str(author.folder / "demo.py"), "-o", f"level={author.root / 'elsewhere/cave.txt'}")

    assert page.setup["options"] == {"level": {"name": "cave.txt", "text": "#..#\n"}}
    for data in (*contents(author.folder / "site").values(), *page.files.values()):
        assert not any(os.fsencode(path) in data for path in (author.root, sys.prefix, Path(__file__).parents[3]))


def test_a_title_heads_the_page_of_one_game_whose_saves_keep_its_name(author):
    page = author.export("demo.py", "--title", "<b>Missile Command")

    assert page.text["title"] == page.setup["title"] == "<b>Missile Command"
    assert page.setup["name"] == "demo"
    assert "b" not in page.tags


def test_an_authors_text_is_never_markup(author):
    name, motto = "<b>$x & 'y'", "</script><!--<b>$title</b>&amp;"
    write(author.folder, {f"{name}.py": game()})

    index = author.export(f"{name}.py", "demo.py", "-o", f"motto={motto}", "--title", "<b>Mine")

    page = Page(author.folder / "site/b-x-y/index.html")
    assert (page.text["title"], page.setup["options"]["motto"]) == (name, motto)
    assert motto in page.text["screen"]
    assert all(each in index.text[None] for each in (name, motto, "<b>Mine", "A <b>bold</b> game."))
    assert "b" not in page.tags + index.tags
    assert {"b-x-y/index.html", "demo/index.html"} <= set(index.addresses)
    assert all((author.folder / "site" / each).is_file() for each in index.addresses)
    assert all((author.folder / "site/b-x-y" / each).is_file() for each in page.addresses)


def test_plugins_are_taken_for_mods_and_for_names_used_later_in_play(author):
    for name in ("modded", "late", "listed", "unused", "asked"):
        author.install(f"p_{name}", {f"p_{name}.py": MOVEMENT.format(name=f"{name}-drift")}, plugin=True)
    write(author.folder, {"demo.py": game(later="movement('late-drift')"), "waves.toml": "move = 'listed-drift'"})

    page = author.export("demo.py", "--move", "dot=modded-drift", "--include", "waves.toml", "--package", "p-asked")

    assert {each for each in page.distributions if each[:2] == "p_"} == {"p_modded", "p_late", "p_listed", "p_asked"}
    assert page.setup["mods"] == ["move dot=modded-drift"]


def test_requirements_are_those_of_a_browser_without_views(author):
    offers = "\nfrom age_core import hookimpl\n@hookimpl\ndef age_{}s(): return {{'{}': {}}}"
    requires = [
        *("a_view", "lib[fancy]", "absent; extra == 'dev'", "absent; sys_platform == 'win32'"),
        *("web_only; sys_platform == 'emscripten'", "here_only; sys_platform != 'emscripten'"),
    ]
    source = game("import sys\nif sys.platform != 'emscripten': import here_only")
    author.install("a_game", {"a_game.py": source + offers.format("game", "installed", "Demo")}, requires, plugin=True)
    author.install("a_view", {"a_view.py": offers.format("view", "tty", "dict")}, ["tty_lib"], plugin=True)
    author.install("lib", {"lib.py": ""}, ["fancy; extra == 'fancy'", "absent; extra == 'plain'"])
    for name in ("tty_lib", "web_only", "here_only", "fancy"):
        author.install(name, {f"{name}.py": ""})

    author.export("installed")

    assert re.findall(r"package +(?!age-)(\S+)", author.said) == ["a_game", "fancy", "lib", "web_only"]


@pytest.mark.parametrize("editable", [False, True], ids=["wheel", "editable"])
def test_a_real_install_gives_its_package_and_licence_and_nothing_private(author, editable):
    project = author.root / "project"
    pyproject = """
        [build-system]
        requires = ["hatchling"]
        build-backend = "hatchling.build"
        [project]
        name = "Word-Lists"
        version = "2.0"
        [tool.hatch.build.targets.wheel]
        packages = ["lexicon"]
        artifacts = ["_version.py"]
    """
    code = {"lexicon/__init__.py": "from . import _version", "lexicon/_version.py": "", "lexicon/words.txt": "cat"}
    private = dict.fromkeys(["deploy.py", "tests/__init__.py", "lexicon/.env", "lexicon/token.key"], "SECRET = 1")
    private["lexicon/local_keys.py"] = "SECRET = 1"
    ignored = "*.key\nlocal_*.py\n_version.py"
    about = {"pyproject.toml": textwrap.dedent(pyproject), "LICENSE": "Do as you like.", ".gitignore": ignored}
    write(project, code | private | about)
    subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation", "--no-deps"]
    subprocess.run([*pip, "--target", author.packages, *(["-e"] if editable else []), project], check=True)
    write(author.folder, {"demo.py": game(later="import lexicon")})

    page = author.export("demo.py")

    assert page.under("/packages/lexicon/") == {"__init__.py", "_version.py", "words.txt"}
    assert page.under("/packages/word_lists-2.0.dist-info/") == {"METADATA", "licenses/LICENSE"}
    assert not any(b"SECRET" in data or os.fsencode(author.root) in data for data in page.files.values())
    assert "Do as you like." in (author.folder / "site/licences.txt").read_text()
    assert re.findall(r"with lexicon/(\S+)", author.said) == (["_version.py", "words.txt"] if editable else [])


def test_compiled_code_is_refused_by_name_unless_the_game_can_do_without(author):
    author.install("fast", {"fast/__init__.py": "", "fast/_core.abi3.so": ""})
    author.install("wrapper", {"wrapper.py": ""}, ["fast"])
    write(author.folder, {"demo.py": game(later="import wrapper")})
    assert "demo imports wrapper, which requires fast, which has compiled code" in author.refused("demo.py")

    write(author.folder, {"demo.py": game("try: import wrapper\nexcept ImportError: pass")})
    assert not author.export("demo.py").distributions & {"fast", "wrapper"}
    assert "fast" in author.warned


def test_data_that_was_not_included_stops_the_export_or_is_warned_of(author):
    top = "from pathlib import Path\nPath(__file__).with_name('words.txt').read_text()"
    write(author.folder, {"demo.py": game(top, "open('end.txt')"), "words.txt": "", "end.txt": ""})
    assert "No such file or directory: 'words.txt'" in author.refused("demo.py")

    author.export("demo.py", "--include", "words.txt")
    assert author.warned == "age: demo names end.txt, which was not taken; if it reads that, add --include end.txt\n"


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("HERE.glob('*.lvl')", "1.lvl"),
        ("HERE.glob('maps/*')", "maps/2.map"),
        ("HERE.rglob('*.map')", "maps/2.map"),
        ("(HERE / 'maps').iterdir()", "maps"),
        ("[name for name in HERE.iterdir() if name.suffix == '.lvl']", "1.lvl"),
        ("open(f'maps/{self.score}.map')", "maps/2.map"),
        ("open(f'{HERE}/1.lvl')", "1.lvl"),
        ("open('maps/%d.map' % 2)", "maps/2.map"),
        ("open('{}.lvl'.format(1))", "1.lvl"),
        ("open('maps/{n!s}.map'.format(n=2))", "maps/2.map"),
        ("open('%(n)d.lvl' % {'n': 1})", "1.lvl"),
        ("import lib.levels", "lib/two.txt"),
        ("__import__(f'rooms.room{self.score}')", "rooms/room1.py"),
        ("importlib.import_module('rooms.' + self.mode)", "rooms/room1.py"),
    ],
)
def test_a_file_that_is_read_later_in_play_is_warned_of_until_it_is_included(author, code, advice):
    files = {"lib/levels.py": "def second(): return __file__.replace('levels.py', 'two.txt')"}
    files["demo.py"] = game("from pathlib import Path\nHERE = Path(__file__).parent", code)
    files["rooms/room1.py"] = ""
    write(author.folder, files | dict.fromkeys(["1.lvl", "maps/2.map", "lib/two.txt", "notes.txt"], ""))

    author.export("demo.py")
    assert re.findall(r"--include (\S+)", author.warned) == [advice]

    author.export("demo.py", "--include", advice)
    assert author.warned == ""


@pytest.mark.parametrize("code", ["open(HERE / 'maps' / '2.map')", "(HERE / 'maps').glob('*.map')"])
def test_the_rest_of_a_folder_that_was_included_in_part_is_warned_of(author, code):
    demo = game("from pathlib import Path\nHERE = Path(__file__).parent", code)
    write(author.folder, {"demo.py": demo, "maps/1.map": "", "maps/2.map": ""})
    author.export("demo.py", "--include", "maps/1.map")
    assert re.findall(r"--include (\S+)", author.warned) == ["maps/2.map"]


def test_a_game_that_starts_differently_with_what_was_taken_is_warned_of(author):
    top = "import os\nCOUNT = sum(name[0].isdigit() for name in os.listdir(os.path.dirname(__file__)))"
    write(author.folder, {"demo.py": game(top).replace('"hello"', "str(COUNT)"), "1": ""})

    author.export("demo.py")
    assert "demo shows another first frame" in author.warned

    author.export("demo.py", "--include", "1")
    assert author.warned == ""


def test_words_and_art_are_not_taken_for_files(author):
    words = ["*", "**", "*.*", "*/*", "%d/%d", "{}/{}", "docs", "[", "a\0/*", "\ud800/*", "x" * 5000 + "/*", "../work"]
    write(author.folder, {"demo.py": game(later=f"return {words!a}"), "docs/a.md": ""})
    author.export("demo.py")
    assert author.warned == ""


def test_saves_are_neither_advised_nor_published(author):
    author.folder = author.root  # where AGE_HOME is
    write(author.root, {"demo.py": game("import os", "return 'home', 'home/saves/a.age'"), "home/saves/a.age": ""})

    author.export("demo.py")
    assert author.warned == ""

    assert author.export("demo.py", "--include", ".").under("/game/") == {"demo.py", "work/demo.py"}


@pytest.mark.parametrize("path", ["Path(__file__).parents[1] / 'data/one.txt'", "Path('data/one.txt')"])
def test_a_game_keeps_its_place_when_data_from_outside_its_folder_is_included(author, path):
    source = game(f"from pathlib import Path\nimport rules.easy\n({path}).read_text()")
    files = {"src/g.py": source, "src/rules/easy.py": "from . import common", "src/rules/common.py": ""}
    write(author.folder, files | {"data/one.txt": ""})
    assert "add --include data/one.txt" in author.refused("src/g.py")

    page = author.export("src/g.py", "--include", "data")

    assert (page.setup["game"], page.under("/game/"), author.warned) == ("./src/g.py", {*files, "data/one.txt"}, "")


def test_a_module_that_a_browser_lacks_is_warned_of_in_the_game_and_in_its_packages(author):
    # Python 3.13 dropped audioop, and 3.11 brought tomllib.
    author.install("lib", {"lib.py": "def one(): import venv\ndef other(): import msvcrt"})
    later = "import audioop, curses.ascii, json, lib, tomllib"
    write(author.folder, {"demo.py": game("try: import tkinter\nexcept ImportError: pass", later)})

    author.export("demo.py")

    warned = set(re.findall(r"(\w+) imports (\w+)", author.warned))
    assert warned == {("demo", "audioop"), ("demo", "curses"), ("lib", "venv")}


def test_the_standard_behaviours_are_always_taken_with_their_versions(author):
    for name in ("age_behaviours", "age_steering"):
        if not find_spec(name):
            author.install(name, {f"{name}.py": ""})

    page = author.export("demo.py")

    assert {"age_behaviours", "age_steering"} <= page.distributions
    [about] = (data for name, data in page.files.items() if re.search("age_steering-.*/METADATA", name))
    assert re.search(rb"\nVersion: \d", about)


def test_a_distribution_with_only_a_script_does_not_own_the_module_that_it_runs(author):
    author.install("fast", {"fast/_core.abi3.so": ""})
    author.install(
        "everything", {"everything-1.0.dist-info/entry_points.txt": "[console_scripts]\nrun = lib:main"}, ["fast"]
    )
    author.install("lib", {"lib.py": ""})
    write(author.folder, {"demo.py": game("import lib")})

    assert "everything" not in author.export("demo.py").distributions


def test_a_file_that_is_named_by_its_whole_path_is_warned_of(author):
    write(author.root, {"words.txt": "", "motto.txt": ""})
    write(author.folder, {"demo.py": game(f"open({str(author.root / 'words.txt')!r}).close()")})

    author.export("demo.py", "-o", f"motto={author.root / 'motto.txt'}")

    assert re.findall(r"(\w+\.txt), which a browser will not have", author.warned) == ["motto.txt", "words.txt"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nothing"], "nothing"),
        (["demo.py", "demo.py"], "two of the games are called demo"),
        (["demo.py", "-o", "moto=1"], "motto"),
        (["demo.py", "--include", "absent"], "no such file"),
        (["demo.py", "--include", "../packages"], "must be within"),
        (["demo.py", "--include", ""], "--include was given an empty path"),
        (["demo.py", "--runtime", ""], "--runtime was given an empty path"),
        (["demo.py", "--package", "absent"], "absent, which is not installed"),
        (["demo.py", "--runtime", "."], "it has no pyodide.mjs"),
        (["demo.py", "--port", "1"], "--port goes with --serve"),
    ],
)
def test_a_wrong_call_is_explained(author, words, cause):
    assert cause in author.refused(*words)


def test_including_a_folder_that_gives_nothing_is_explained(author):
    write(author.folder, {"data/.env": ""})
    (author.folder / "data/link.py").symlink_to(author.folder / "demo.py")
    assert "--include data: it has no files" in author.refused("demo.py", "--include", "data")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_text_is_explained(author):
    write(author.folder, {os.fsdecode(b"data/caf\xe9.txt"): ""})
    assert r"'data/caf\udce9.txt' is not UTF-8" in author.refused("demo.py", "--include", "data")


def test_an_earlier_archive_is_not_taken_into_the_next(author):
    with zipfile.ZipFile(author.folder / "levels.zip", "w") as archive:
        archive.writestr("one.txt", "")
    for _ in range(2):
        author.export("demo.py", "--include", ".", out="demo.zip")
        assert re.findall(r"file +(\S+)", author.said) == ["demo.py", "levels.zip"]


def test_a_runtime_is_bundled_without_its_other_files(author):
    needed = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
    write(author.root / "py", dict.fromkeys([*needed, "console.html"], "") | {"pyodide.mjs": 'var v="0.1.2";'})

    page = author.export("demo.py", "--runtime", "../py")

    assert set(contents(author.folder / "site" / page.setup["runtime"])) == {
        name.replace(".mjs", page.setup["moduleSuffix"]) for name in needed
    }
    assert not list((author.folder / "site").rglob("*.mjs"))
    assert "and not 0.1.2" in author.warned
    licence = (author.folder / "site/licences.txt").read_text(encoding="utf-8").partition("Pyodide 0.1.2")[2]
    assert "Mozilla Public License" in licence
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in licence


def test_exporting_again_renames_what_changed_and_removes_only_its_own(author):
    before = author.export("demo.py", "--include", ".").addresses
    write(author.folder, {"demo.py": game("# changed"), "site/CNAME": "mine", "site/assets/cover.png": "mine"})

    page = author.export("demo.py", "--include", ".")

    [stale], [_] = set(before) - set(page.addresses), set(page.addresses) - set(before)
    files = contents(author.folder / "site")
    assert stale not in files
    assert files["CNAME"] == files["assets/cover.png"] == b"mine"
    assert page.under("/game/") == {"demo.py"}


def test_an_archive_has_the_same_bytes_as_a_folder(author):
    author.export("demo.py")
    author.export("demo.py", out="new/demo.ZIP")

    with zipfile.ZipFile(author.folder / "new/demo.ZIP") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents(author.folder / "site")


@pytest.mark.parametrize("out", ["full", "full/notes.txt", "other.zip", "text.zip", "damaged"])
def test_what_is_not_an_export_is_never_overwritten(tmp_path, out):
    write(tmp_path, {"full/notes.txt": "mine", "text.zip": "mine", "damaged/age-export.json": "[]"})
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("index.html", "mine")
    before = contents(tmp_path)

    with pytest.raises(UsageError, match=r"not an earlier export|is a file"):
        destination(str(tmp_path / out)).write({"index.html": b""})

    assert contents(tmp_path) == before


def test_a_file_that_was_added_to_an_export_is_kept_and_never_replaced(tmp_path):
    folder, archive = destination(str(tmp_path / "site")), destination(str(tmp_path / "site.zip"))
    for each in (folder, archive):
        each.write({"old/index.html": b""})
    write(tmp_path, {"site/mine.txt": "mine"})
    with zipfile.ZipFile(tmp_path / "site.zip", "a") as opened:
        opened.writestr("mine.txt", "mine")

    for each in (folder, archive):
        each.write({"index.html": b""})
        with pytest.raises(UsageError, match=r"mine\.txt that no export wrote"):
            each.write({"mine.txt": b""})

    names = {"age-export.json", "index.html", "mine.txt"}
    assert set(os.listdir(tmp_path / "site")) == names
    assert set(zipfile.ZipFile(io.BytesIO((tmp_path / "site.zip").read_bytes())).namelist()) == names


def test_a_list_that_names_files_outside_the_export_removes_none(tmp_path):
    listed = ["../mine.txt", str(tmp_path / "mine.txt"), "link/mine.txt"]
    write(tmp_path, {"mine.txt": "mine", "site/age-export.json": json.dumps({"format": 1, "files": listed})})
    (tmp_path / "site/link").symlink_to(tmp_path)

    destination(str(tmp_path / "site")).write({"index.html": b""})

    assert (tmp_path / "mine.txt").read_text() == "mine"


@pytest.mark.parametrize("out", ["site", "new/site"])
def test_a_write_that_fails_half_way_leaves_all_as_it_was(tmp_path, out):
    destination(str(tmp_path / "site")).write({"index.html": b"old", "assets/old.zip": b"old"})
    before = contents(tmp_path), sorted(tmp_path.rglob("*"))

    with pytest.raises(UsageError, match="cannot write"):
        destination(str(tmp_path / out)).write({"index.html": b"new", "a/b": b"", "a/b/c": b""})

    assert (contents(tmp_path), sorted(tmp_path.rglob("*"))) == before


def test_serving_shows_the_site_on_loopback_and_nothing_beside_it(author):
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    write(author.folder, {"other.py": game()})
    with author.start("export", "demo.py", "other.py", "--serve", "--port", "0") as process:
        try:
            link = next(line.strip() for line in process.stdout if line.startswith("http://127.0.0.1:"))
            page = fetch(f"{link}demo?seed=7")
            assert page.url == f"{link}demo/?seed=7"
            script, *_ = re.findall(r'src="\.\./(.+?)"', page.read().decode())
            assert fetch(link + script).headers["Content-Type"] == "text/javascript"
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(f"{link}demo.py")
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=30) == 0
        finally:
            process.kill()


def test_listing_imports_none_of_the_work():
    program = "import sys, age_web; print([each for each in sys.modules if each.startswith('age_web.export.')])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['age_web.export.command']\n"
