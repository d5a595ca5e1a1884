"""`python -m training` trains both networks."""

from training.schedule import main

main()
