"""The game in plain sentences, which are all that a text view has."""

from age_game_pig.odds import odds
from age_game_pig.rules import Match, Move


def opening(match: Match, note: str) -> list[str]:
    rules = f"Pig: the first to bank {match.goal} wins. Rolling a 1 loses the turn total."
    return [rules, note, _new_turn(match)]


def seed_note(seed: int, *, is_fresh: bool) -> str:
    return f"Seed {seed}." if is_fresh else f"Seed {seed}. Use --seed random for a fresh game."


def account(match: Match, move: Move) -> list[str]:
    """What to say of a move that has just been made."""
    player = match.players[move.seat]
    name, score = player.name, player.score
    if move.kind == "roll":
        return [f"{name} rolls a {move.points}. Turn total {match.turn_total}, score {score}."]
    if move.kind == "bust":
        return [f"{name} rolls a 1 and loses {move.points or 'the turn'}. Score {score}.", _new_turn(match)]
    sequel = _new_turn(match) if match.winner is None else f"{name} wins!"
    return [f"{name} holds and banks {move.points}. Score {score}.", sequel]


def hint(match: Match) -> str:
    roll, hold = odds(match.position)
    best, other = ("hold", "roll") if hold > roll else ("roll", "hold")
    return f"Hint: {best}, for a {max(roll, hold):.1%} chance of winning ({min(roll, hold):.1%} if you {other})."


def standings(match: Match) -> list[str]:
    return [
        f"{player.name}: {player.score}{' (winner)' if seat == match.winner else ''}"
        for seat, player in enumerate(match.players)
    ]


def _new_turn(match: Match) -> str:
    return f"{match.player.name} to play. Turn total 0, score {match.player.score}."
