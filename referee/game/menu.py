"""The spoken menu: it reads its items out in turn, and a press picks the last one."""

from dataclasses import replace

from referee.game.inputs import Act, Action
from referee.game.outputs import Cue
from referee.game.situation import menu_order
from referee.game.table import Menu, Table

ITEM_SECONDS = 3.0
ANSWER_SECONDS = 1.5  # left for a press after a slow voice has finished an item
LONGEST_ITEM_SECONDS = 12.0  # so that a voice that hangs does not hold the menu up
VOLUME_STEPS = 5
_BLINK_SECONDS = 0.5
_MATCH_LENGTHS = (*range(3, 26, 2), 1, *range(2, 25, 2))  # the usual ones first
_FOR_THE_PLAYER_ON_TURN = (Act.DOUBLE, Act.DROP, Act.ACCEPT, Act.NAME_DOUBLE)


def open_menu(table: Table, button: int | None) -> None:
    items: list[Action] = []
    game = table.live
    is_bystander = game is not None and table.owner(button) is game.standing.actor.opponent
    for act in menu_order(table):
        if is_bystander and act in _FOR_THE_PLAYER_ON_TURN:
            continue
        if act is Act.NAME_DOUBLE:
            items += [Action(act, number=number) for number in range(1, 7)]
        elif act is not Act.LANGUAGE or len(table.languages) > 1:
            items.append(Action(act))
    _read_out(table, Menu(tuple(items), table.now, button))


def close_menu(table: Table) -> None:
    table.menu = None
    table.say(Cue.MENU_CLOSED)


def advance(table: Table, menu: Menu) -> None:
    """Moves on when an item has been spoken, or blinked, and there has been time to pick it."""
    if table.is_speaking:
        menu.spoken = table.now
    if table.audible:
        heard = menu.spoken - menu.since + ANSWER_SECONDS
        seconds = min(max(ITEM_SECONDS, heard), LONGEST_ITEM_SECONDS)
    else:
        seconds = ITEM_SECONDS + _BLINK_SECONDS * menu.index
    if table.now - menu.since < seconds:
        return
    if menu.index + 1 < len(menu.items):
        _read_out(table, replace(menu, index=menu.index + 1, since=table.now))
    else:
        close_menu(table)


def pick(table: Table, menu: Menu) -> Action | None:
    """The item just spoken, or None if it leads to a further choice."""
    item = menu.items[menu.index]
    if choices := _choices(table, item, menu.button):
        _read_out(table, Menu(choices, table.now, menu.button))
        return None
    table.menu = None
    return item


def _read_out(table: Table, menu: Menu) -> None:
    table.menu = menu
    table.say(Cue.MENU_ITEM, item=menu.items[menu.index])


def _choices(table: Table, item: Action, button: int | None) -> tuple[Action, ...]:
    if item.number is not None or item.text is not None:
        return ()
    if item.act is Act.MATCH_LENGTH:
        return tuple(replace(item, number=length) for length in _MATCH_LENGTHS)
    if item.act is Act.VOLUME:
        return tuple(replace(item, number=step) for step in range(1, VOLUME_STEPS + 1))
    if item.act is Act.LANGUAGE:
        return tuple(replace(item, text=language) for language in table.languages)
    if item.act is Act.RESIGN and (game := table.live) and item.side is None:
        owner, player = table.owner(button), game.standing.player
        levels = (1, 2, 3) if game.setup.variant.has_cube else (1,)
        sides = (owner,) if owner else (player, player.opponent)
        return tuple(replace(item, side=side, number=level) for side in sides for level in levels)
    return ()
