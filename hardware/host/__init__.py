"""All that differs between Linux, macOS and Windows. Only this package asks which one it is on."""

import sys

if sys.platform == "win32":
    from hardware.host.windows import Windows

    host = Windows()
else:
    from hardware.host.posix import Linux, MacOS

    host = MacOS() if sys.platform == "darwin" else Linux()
