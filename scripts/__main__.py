"""Rewrite the generated pages and the picture, and add what is new to the snapshot of the public API."""

from scripts import generated, snapshot

for path, text in generated.files().items():
    path.write_text(text, encoding="utf-8")
snapshot.extend()
