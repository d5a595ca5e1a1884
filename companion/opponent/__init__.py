"""The box as a player: what it decides, at each level."""

from companion.opponent.backgammon import BackgammonOpponent, BeforeRoll
from companion.opponent.network_player import NetworkOpponent

__all__ = ["BackgammonOpponent", "BeforeRoll", "NetworkOpponent"]
