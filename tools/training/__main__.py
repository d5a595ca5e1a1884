"""`python -m training` trains the networks that ship."""

from training.schedule import main

main()
