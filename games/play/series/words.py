"""A match's score and its verdict, as one viewer is told them."""

from games.models import Game, Player
from games.play.series.scoreboard import Contestant, Leg, Scoreboard, Side

DASH = "\N{EN DASH}"


def sides_for(board: Scoreboard, viewer: Contestant | None) -> list[Side]:
    """The viewer's own side first."""
    own = viewer and board.side_of(viewer)
    return sorted(board.sides, key=lambda side: side != own)


def score(board: Scoreboard, viewer: Contestant | None) -> str:
    return DASH.join(str(side.wins) for side in sides_for(board, viewer))


def headline(board: Scoreboard, viewer: Contestant | None) -> str:
    if board.is_abandoned:
        return "The match was not finished"
    if not board.is_over:
        return f"Game {len(board.legs) + board.is_between_games} of {board.length}"
    result = viewer and board.result_of(viewer)
    if result == Player.Result.WIN:
        return "Your team wins the match" if board.setup.teams else "You win the match"
    if len(board.leaders) != 1:
        return "The match is a draw" if board.leaders else "Nobody wins the match"
    names = [it.name for it in board.leaders[0].members if not it.left]
    return f"{' and '.join(names)} win the match" if names[1:] else f"{names[0]} wins the match"


def reason(board: Scoreboard) -> str:
    """Why a match that is over ended as it did."""
    if board.is_abandoned:
        return "One of its games was closed, so it has no result."
    others = [side for side in board.sides if not side.is_out and side not in board.leaders]
    if len(board.leaders) > 1:
        return "Level on wins, and on the turns that they took."
    if not others:
        return " ".join(f"{it.name} left the match." for it in board.contestants if it.left)
    winner, second = board.leaders[0], max(others, key=lambda side: (side.wins, -side.turns))
    if winner.wins > second.wins:
        return f"The most games won: {winner.wins} to {second.wins}."
    return f"Level on wins, so the fewest turns take it: {winner.turns} against {second.turns}."


def outcome(board: Scoreboard, leg: Leg) -> str:
    if leg.win is None:
        return "Being played" if leg.status == Game.Status.LIVE else "Closed"
    if leg.win.side is None:
        return "Drawn"
    return f"{board.sides[leg.win.side].name} won in {turns(leg.win.turns)}"


def turns(count: int) -> str:
    return "1 turn" if count == 1 else f"{count} turns"
