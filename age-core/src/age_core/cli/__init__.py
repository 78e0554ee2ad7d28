"""The `age` command: one small module for each word that can follow it."""

from age_core.cli.dispatch import main

__all__ = ["main"]
