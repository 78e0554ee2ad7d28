"""Tools for maintaining this repository. `python -m scripts` rewrites every generated file."""
