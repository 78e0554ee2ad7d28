"""Rewrite the generated pages and the picture, and the list of what is new in the public API."""

from scripts import generated, snapshot

for path, text in generated.files().items():
    path.write_text(text, encoding="utf-8")
snapshot.write_unreleased()
