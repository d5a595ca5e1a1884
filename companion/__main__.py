"""`python -m companion` is `bgref`."""

from companion.cli.main import main

raise SystemExit(main())
