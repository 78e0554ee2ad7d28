site_name: AGE
site_description: An engine for ASCII-art games
theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]
hooks: [scripts/site_hooks.py]
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
markdown_extensions:
  - toc: { permalink: true }
  - pymdownx.highlight
  - pymdownx.superfences:
      custom_fences:
        - { name: mermaid, class: mermaid, format: !!python/name:pymdownx.superfences.fence_code_format "" }
nav:
  - index.md
  - Playing:
      - playing.md
      - Play in a browser: play/index.html
      - The menu: plugins/age-launcher/README.md
      - Tetris: plugins/age-game-tetris/README.md
      - The shooter: plugins/age-game-shooter/README.md
      - Pig: plugins/age-game-pig/README.md
      - Sokoban: plugins/age-game-sokoban/README.md
      - Maze: plugins/age-game-maze/README.md
      - The showcase: plugins/age-game-showcase/README.md
      - terminal.md
  - Writing a game: [guide.md, features.md]
  - Writing a plugin:
      - first-plugin.md
      - Tools for plugin authors: plugins/age-devkit/README.md
      - plugins.md
  - Training a bot:
      - training.md
      - The environments: plugins/age-gym/README.md
  - Ready-made parts:
      - Standard behaviours: plugins/age-behaviours/README.md
      - Steering behaviours: plugins/age-steering/README.md
      - Dialogs and panels: plugins/age-ui/README.md
      - Effects: plugins/age-fx/README.md
      - Sequences and rooms: plugins/age-scenes/README.md
      - Bots: plugins/age-bots/README.md
      - Sight: plugins/age-sight/README.md
      - Sound: plugins/age-sound/README.md
      - Art: plugins/age-art/README.md
  - Reference:
      - api.md
      - rules.md
      - input.md
      - screen.md
      - copies.md
      - sharing.md
      - command.md
      - formats.md
      - protocol.md
      - limits.md
      - performance.md
  - Changing AGE:
      - design.md
      - contributing.md
      - The core: age-core/README.md
      - The curses view: age-curses-view/README.md
      - The text view: plugins/age-text-view/README.md
      - The web: plugins/age-web/README.md
