"""An export, from the arguments to the report. Nothing is written until every game has passed its trial."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from age_core import Registry, UsageError, harmless
from age_web.export.bundles import Bundle, Bundler
from age_web.export.destinations import Archive, destination
from age_web.export.games import load_game, name_of
from age_web.export.neighbours import included_paths
from age_web.export.offers import options_for
from age_web.export.runtime import ADDRESS, VERSION, read_runtime, version_of
from age_web.export.serving import serve
from age_web.export.site import Site
from age_web.export.trial import try_alone


def export(arguments: argparse.Namespace, registry: Registry) -> None:
    for flag, paths in ("--out", [arguments.out]), ("--runtime", [arguments.runtime]), ("--include", arguments.include):
        if "" in paths:  # as from a shell's unset variable: it must not be taken for the working folder
            raise UsageError(f"{flag} was given an empty path")
    if not (arguments.out or arguments.serve):
        raise UsageError("say where the site goes: --out DIR, --out NAME.zip or --serve")
    if arguments.port is not None and not (arguments.serve and 0 <= arguments.port < 2**16):
        raise UsageError("--port goes with --serve, and takes a number from 0 to 65535")
    if arguments.id is not None and not (arguments.id.strip() and arguments.id.isprintable()):
        raise UsageError("--id takes a name in printable characters, such as yourname-yourgame")
    out = destination(arguments.out) if arguments.out else None
    runtime = read_runtime(arguments.runtime) if arguments.runtime else {}
    names = [name_of(each) for each in arguments.games]
    games = [
        load_game(
            game, arguments.seed, options_for(name, names, arguments.options), arguments.mods, registry, arguments.bots
        )
        for game, name in zip(arguments.games, names, strict=True)
    ]
    bundler = Bundler(registry, arguments.package)
    included = included_paths(arguments.include, [game.path for game in games])
    for game in games:
        for name, path in game.bot_files.items():
            if not any(path.is_relative_to(each) for each in (Path.cwd(), *([game.path.parent] if game.path else []))):
                raise UsageError(f"the bot {name} must be within the game's folder, or the working folder")
    bundles = [bundler.bundle(game, paths) for game, paths in zip(games, included, strict=True)]
    site = Site(bundles, runtime, arguments.title, arguments.id)
    if (bundled := version_of(runtime) if runtime else None) not in (None, VERSION):
        _show([f"age: the page is made for Pyodide {VERSION}, and not {bundled}"], sys.stderr)
    warnings = (warning for bundle in bundles for warning in bundle.warnings)
    _show((f"age: {warning}" for warning in dict.fromkeys(warnings)), sys.stderr)
    _show((f"age: {warning}" for bundle in bundles for warning in try_alone(bundle)), sys.stderr)
    if out is not None:
        out.write(site.files)
    _show(_report(bundles, site, bundled))
    if out is not None:
        _show([f"Wrote {arguments.out}: {len(site.files)} files, {_size(sum(map(len, site.files.values())))}."])
    if isinstance(out, Archive) and arguments.id is None:
        _show(["Give --id NAME to keep players' saves and scores: itch.io puts each upload in a new folder."])
    if arguments.serve:
        serve(site.files, arguments.port, lambda link: _show(["Serving until Ctrl-C, to this machine only:", link]))


def _report(bundles: Sequence[Bundle], site: Site, bundled: str | None) -> Iterator[str]:
    for bundle in bundles:
        yield f"{bundle.game.name}: {_size(site.downloads[bundle.game.name])} to download, besides Python"
        yield from (f"  file     {name}" for name in sorted(bundle.files))
        yield from (f"  option   {name}: the text of {file.name}" for name, file in bundle.game.texts.items())
        for package in bundle.packages:
            yield f"  package  {package.name} {package.version}"
            yield from (f"             with {name}" for name in package.unusual)
    yield f"Every page has {', '.join(f'{each.name} {each.version}' for each in bundles[0].engine)}."
    yield f"Python is Pyodide {bundled}, bundled." if bundled else f"Python is loaded from {ADDRESS}."


def _size(count: int) -> str:
    return f"{count / 1e6:.1f} MB" if count >= 1e6 else f"{count / 1e3:.0f} kB"


def _show(lines: Iterable[str], file: TextIO | None = None) -> None:
    for line in lines:
        print(harmless(line), file=file, flush=True)
