"""Short matches, stored by `bgref import`."""

from companion.cli.main import main
from companion.system.home import home_folder

# Ann blunders with her opening and with her drop, and Bo with his double.
MATCH = """\
; [EventDate "{date}"]
; [Event "{event}"]
 5 point match

 Game 1
 {first} : 0                      Bo : 0
  1) 31: {opening:<23} 65: 24/13
  2) 33: 8/5 6/3 24/21(2)         Doubles => 2
  3)  Drops                       Wins 1 point
"""


def import_matches(*matches):
    """Each is a dict of what differs from the usual match."""
    file = home_folder().with_name("match.mat")
    for facts in matches:
        usual = {"date": "", "event": "", "first": "Ann", "opening": "6/3 6/5"}
        file.write_text(MATCH.format_map(usual | facts), "utf-8")
        assert main(["import", str(file)]) == 0
