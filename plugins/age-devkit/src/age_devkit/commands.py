"""The commands' arguments. Each imports its work only when it runs, since this is loaded at every start of `age`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import argparse

    from age_core import Registry


class New:
    """Start a plugin: write a package that installs and passes its tests."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        kinds = "movement", "response", "spawn-rule", "view", "game", "bot"
        parser.add_argument("kind", choices=kinds, metavar="KIND", help=", ".join(kinds))
        parser.add_argument("name", metavar="NAME", help="what games and players will call it; the folder is age-NAME")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_devkit.reports import as_text
        from age_devkit.scaffolding import start_plugin

        print(as_text(start_plugin(arguments.kind, arguments.name, registry).split("\n")))
        return 0


class Try:
    """Watch a movement, response or spawn rule at work in a sandbox."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("call", metavar="NAME", help="its name, or NAME:ARGUMENT=VALUE,...")
        parser.add_argument("--ticks", type=int, metavar="N", help="print the trail after N ticks, with no terminal")
        parser.add_argument("--count", type=int, default=1, metavar="N", help="how many entities have it (default: 1)")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed (default: 0)")
        parser.add_argument("--kind", choices=("movement", "response", "spawn-rule"), help="if two kinds have the name")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_devkit.trying import try_out

        try_out(arguments.call, arguments.kind, arguments.ticks, arguments.count, arguments.seed, registry)
        return 0


class Check:
    """Run the conformance checks on installed plugins, or on a game's file."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        about = "the distribution to check, or a game's file (default: every distribution)"
        parser.add_argument("distribution", nargs="?", metavar="DISTRIBUTION|FILE", help=about)

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_devkit.conformance import examine
        from age_devkit.game_files import examine_file, is_path
        from age_devkit.reports import as_text

        name = arguments.distribution
        report = examine_file(name, registry) if name and is_path(name) else examine(registry, name, timed=True)
        print(as_text([*report.faults, *report.warnings, *report.skipped, report.tally()]))
        return 1 if report.faults else 0


class Watch:
    """Play a game's file, and restart it whenever it is saved."""

    gives_way = True

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the game's Python file")
        from age_core import add_setup_arguments

        add_setup_arguments(parser, default_seed="the game's own, or else a random one that every restart has")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        from age_devkit.watching import watch

        watch(arguments.file, arguments.seed, dict(arguments.options), arguments.mods, registry)
        return 0
