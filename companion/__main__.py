"""`python -m companion` is `bgref`."""

from companion.cli import main

raise SystemExit(main())
