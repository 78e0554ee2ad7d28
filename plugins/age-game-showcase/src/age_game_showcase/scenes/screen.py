"""Drawing, colour, dialogs and memory."""

import colorsys

import age_ui as ui
from age_core import Blueprint, Board, Event, Screen, Text, art, label, movement, rect
from age_game_showcase.scene import Status, scene
from age_game_showcase.signs import sign


def _hue(turn: float, light: float = 0.5) -> str:
    return "#" + "".join(f"{round(255 * part):02x}" for part in colorsys.hls_to_rgb(turn, light, 0.9))


@scene("Boxes, fills and text are drawn over the entities, and stop nothing.")
def drawing(board: Board) -> None:
    ball = board.add(Blueprint("ball", label("()", colour="orange"), moves=["straight"]), (4, 9), velocity=(3, 1))
    board.collide("ball", "border", "bounce")

    def paint(screen: Screen) -> None:
        for index, style in enumerate(("single", "double", "round", "ascii")):
            screen.box(3 + 19 * index, 2, 15, 5, ("cyan", "magenta", "green", "red")[index], title=style, style=style)
        screen.fill(22, 12, 34, 5, "░", "blue")
        screen.text(27, 14, f"  The ball is at {ball.x:2}, {ball.y:2} ", "bright_white on blue")

    board.on_draw(paint)


@scene("Any narrow character, in any #rrggbb. A plain terminal gets stand-ins.")
def rich_cells(board: Board) -> None:
    invader = " ▄ ▀▄   ▄▀ ▄\n █▄███████▄█\n ███▄███▄███\n ▀█████████▀\n  ▄▀     ▀▄"
    sprite = Blueprint("sample", art(invader, colour="#40b860"), moves=["straight"])
    board.add(sprite, (8, 2), velocity=(2, 0))
    board.collide("sample", "border", "bounce")
    sign(board, "café   Ελλάδα   привет   ♠ ♥ ♦ ♣   ← ↑ → ↓   ░▒▓█", (14, 9), "#d07020")

    def paint(screen: Screen) -> None:
        for x in range(72):
            for y in range(7):
                colour = _hue(x / 72, 0.8 - y / 10)
                screen.text(3 + x, 12 + y, "█", f"{colour} on {colour}")  # the paper fills the gaps between rows

    board.on_draw(paint)


@scene("With inherits_paper, a cell with no paper shows what is under it.", keys="space turns it on and off")
def paper(board: Board) -> None:
    board.inherits_paper = True
    for index, colour in enumerate(("#102060", "#402878", "#883078", "#c04860", "#005078")):
        water = "~" if index == 4 else "."
        board.add(Blueprint("backdrop", rect(78, 4, water, colour=f"white on {colour}"), height=-1), (0, 4 * index))
    bird = Blueprint("flier", art("\\\\   //\n \\(o)/", colour="bright_yellow"), moves=["straight"])
    for at, velocity in (((10, 2), (2, 1)), ((60, 12), (-3, -1))):
        board.add(bird, at, velocity=velocity)
    board.collide("flier", "border", "bounce")

    def switch(event: Event) -> None:
        board.inherits_paper = not board.inherits_paper

    board.on_action("fire", switch)
    board.on_draw(lambda screen: screen.text(28, 1, f"inherits_paper = {board.inherits_paper}", "bright_white"))


@scene("At one height the higher layer shows, and the two still meet.", ticks=26)
def layers(board: Board) -> None:
    met: list[Event] = []
    for y, layer in ((4, 1), (12, -1)):
        car = Blueprint("car", label("[o==o>", colour="black on bright_yellow"), layer=layer, moves=["straight"])
        board.add(car, (14, y + 1), velocity=(2, 0))
        board.add(Blueprint("pool", rect(16, 3, "~", colour="bright_cyan on blue")), (32, y))
        sign(board, f"layer={layer}", (3, y + 1), "orange")
    board.collide("car", "pool", "pass", emit="splash")
    board.on("splash", met.append)
    board.on_draw(lambda screen: screen.text(32, 9, f"Cars that hit: {len({each.first for each in met})}"))


@scene("A status line takes its colours from a Text, and never from markup.", ticks=21)
def status_lines(board: Board) -> Status:
    car = board.add(Blueprint("car", label("[o==o>", colour="orange"), moves=[movement("straight", dx=3)]), (4, 15))
    board.add(Blueprint("wall", rect(78, 1, "▀", colour="grey")), (0, 16))
    sign(board, 'Text("Fuel ", Text("low", colour="red"))', (19, 7), "cyan")
    sign(board, "↓ the gauge is down here", (23, 19), "cyan")

    def gauge() -> Text:
        fuel = 64 - car.x
        word, colour = ("good", "green") if fuel > 36 else ("half", "orange") if fuel > 15 else ("low", "red")
        return Text("Fuel ", ui.bar(fuel, 60, 20, colour), " ", Text(word, colour=colour))

    return gauge


@scene("age-ui's dialogs stop the board, and its log and bar do not.", keys="space opens the menu")
def dialogs(board: Board) -> None:
    ball = board.add(Blueprint("ball", label("()", colour="orange"), moves=["straight"]), (4, 4), velocity=(4, 0))
    board.collide("ball", "border", "bounce", emit="bounced")
    log = ui.Log(board, at=(2, 14), size=(74, 6), title="Log")
    log.add("The ball sets off.")
    board.on("bounced", lambda _: log.add("It bounces."))
    board.on_draw(lambda screen: screen.text(2, 1, Text("A bar ", ui.bar(ball.x, 76, 68, "cyan"))))

    def greet(name: str) -> None:
        log.add(f"Hello, {name}.", "green")

    items = {
        "A question": lambda: ui.question(board, "What is your name?", greet, default="Ada", cancel=lambda: None),
        "A message": lambda: ui.message(board, "The ball waits while you read.", title="A message"),
        "A banner": lambda: ui.banner(board, "READY!", ticks=3),
        "Close": lambda: log.add("You close the menu."),
    }
    board.on_action("fire", lambda _: ui.menu(board, "A menu", items, cancel=items["Close"]))


@scene("What a game remembers is there next time. Quit, and come back.", keys="space plants a flower")
def memory(board: Board) -> None:
    board.add(Blueprint("backdrop", rect(78, 3, '"', colour="green")), (0, 17))
    board.add(Blueprint("flier", label("}{", colour="magenta"), moves=["straight"]), (4, 8), velocity=(2, 0))
    board.collide("flier", "border", "bounce")
    flowers = [art("(@)\n\\|/\n |", colour="green", colours=dict.fromkeys("(@)", _hue(turn / 7))) for turn in range(7)]
    board.on_action("fire", lambda _: board.remember("flowers", board.recall("flowers", 0) + 1))

    def paint(screen: Screen) -> None:
        planted = board.recall("flowers", 0)
        screen.text(24, 4, f"Flowers planted, in all tours: {planted}")
        for index in range(max(0, planted - 19), planted):
            screen.shape(1 + 4 * (index * 7 % 19), 14, flowers[index % 7])

    board.on_draw(paint)
