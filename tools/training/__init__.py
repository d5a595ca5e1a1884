"""The picture generator and the training of the networks. Not installed."""
