"""`age list`."""

from __future__ import annotations

import argparse
from collections import Counter

from age_core.local.messages import show
from age_core.plugins.loading import Kind
from age_core.plugins.registry import Registry, gives_way

_KINDS: tuple[Kind, ...] = ("game", "movement", "response", "spawn rule", "view", "bot")


class ListCommand:
    """List the installed games, behaviours, bots and views."""

    def configure(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print JSON")

    def run(self, arguments: argparse.Namespace, registry: Registry) -> int:
        if arguments.json:
            import json

            show(json.dumps(_as_data(registry), indent=2))
        else:
            show(_as_text(registry))
        return 0


def _as_data(registry: Registry) -> dict[str, list[dict[str, str]]]:
    data = {
        f"{kind.replace(' ', '_')}s": [
            {"name": offer.name, "distribution": offer.distribution, "version": offer.version, "summary": offer.summary}
            for offer in registry.offers(kind)
        ]
        for kind in _KINDS
    }
    return {**data, "broken": [{"distribution": name, "error": reason} for name, reason in registry.broken]}


def _as_text(registry: Registry) -> str:
    sections: dict[str, list[str]] = {}
    clashes = []
    for kind in _KINDS:
        offers = registry.offers(kind)
        names = max((len(offer.name) for offer in offers), default=0)
        sources = max((len(offer.distribution) for offer in offers), default=0)
        rows = [f"{offer.name:{names}}  {offer.distribution:{sources}}  {offer.summary}" for offer in offers]
        sections[f"{kind.capitalize()}s"] = rows or ["(none installed)"]
        for name, count in Counter(offer.name for offer in offers if not gives_way(offer)).items():
            if count > 1:
                choices = " or ".join(offer.qualified_name for offer in offers if offer.name == name)
                clashes.append(f"more than one distribution offers the {kind} {name}: write {choices}")
    sections["Name clashes"] = clashes
    sections["Broken plugins, set aside"] = [f"{name}: {reason}" for name, reason in registry.broken]
    return "\n\n".join(
        "\n".join([title, *(f"  {row}".rstrip() for row in rows)]) for title, rows in sections.items() if rows
    )
