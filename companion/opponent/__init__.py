"""The box as a player: what it decides, at each level."""

from companion.opponent.backgammon import BackgammonOpponent, BeforeRoll

__all__ = ["BackgammonOpponent", "BeforeRoll"]
