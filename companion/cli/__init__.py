"""The `bgref` command and its subcommands."""
