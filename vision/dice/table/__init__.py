"""The dice and the cube on one table, from picture to picture."""
