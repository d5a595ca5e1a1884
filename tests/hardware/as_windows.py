"""Runs bgref's Windows code here, without what only POSIX has. Each argument is a command line."""

import asyncio  # noqa: F401
import ctypes
import importlib
import os
import shlex
import signal
import sys
from unittest import mock

import filelock  # noqa: F401  (like asyncio, it has Windows code of its own)

for name in "fcntl", "termios", "tty", "pty", "pwd", "grp", "resource":
    sys.modules[name] = None
for name in "geteuid", "getegid", "seteuid", "getpgrp", "tcgetpgrp", "nice":
    delattr(os, name)
signal.SIGBREAK = signal.SIGQUIT
del signal.SIGHUP, signal.SIGKILL
ctypes.windll = mock.Mock()
stand_ins = {"msvcrt": mock.Mock(get_osfhandle=int), "_winapi": mock.Mock()}
sys.modules |= stand_ins
with mock.patch("sys.platform", "win32"):
    importlib.import_module("hardware.host")
for name in stand_ins:
    del sys.modules[name]

cli = importlib.import_module("companion.cli.main")
for command in cli.COMMANDS:
    importlib.import_module(f"companion.cli.commands.{command}")
for line in sys.argv[1:]:
    sys.argv = ["bgref", *shlex.split(line)]
    if status := cli.main():
        sys.exit(f"{line}: status {status}")
