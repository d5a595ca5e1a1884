"""Generates dice and doubling cubes on the generated boards, and trains the networks for them."""
