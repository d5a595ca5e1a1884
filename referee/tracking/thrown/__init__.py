"""The steps by which a hypothesis explains one more view of players who throw their own dice."""
