"""`python -m training.dice` trains only the networks for dice."""

from training.dice.schedule import main

main()
