"""The box as a player: what it decides, at each level."""

from companion.analysis.opponent.backgammon import BackgammonOpponent, BeforeRoll
from companion.analysis.opponent.network_player import NetworkOpponent

__all__ = ["BackgammonOpponent", "BeforeRoll", "NetworkOpponent"]
