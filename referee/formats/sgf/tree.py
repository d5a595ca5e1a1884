"""The syntax of the Smart Game Format: games, their nodes, and each node's properties."""

import re
from dataclasses import dataclass, field

_TOKEN = re.compile(r"[();]|[A-Za-z]+|\[(?P<value>(?:[^\]\\]++|\\.)*+)(?P<end>\]?)", re.S)
GAME_START = re.compile(r"\(\s*;\s*[A-Za-z]{1,20}\s*\[")


@dataclass(slots=True)
class Node:
    line: int
    properties: dict[str, list[str]] = field(default_factory=dict)

    def value(self, name: str) -> str:
        return next(iter(self.properties.get(name, ())), "").strip()


@dataclass(slots=True)
class GameTree:
    nodes: list[Node] = field(default_factory=list)  # the main line, without variations
    is_closed: bool = False


def read_trees(text: str) -> list[GameTree]:
    """Text between games, such as a title or a signature, is skipped."""
    trees, at, line = [], 0, 1
    while start := GAME_START.search(text, at):
        line += text.count("\n", at, start.start())
        tree, at = _read_tree(text, start.start(), line)
        line += text.count("\n", start.start(), at)
        trees.append(tree)
    return trees


def _read_tree(text: str, at: int, line: int) -> tuple[GameTree, int]:
    """The game that opens at `at`, and where it ends."""
    tree, depth, name, is_main_line = GameTree(), 0, "", True
    for token in _TOKEN.finditer(text, at):
        first = text[token.start()]
        if first == "(":
            depth += 1
        elif first == ")":
            depth, is_main_line = depth - 1, False
            if depth == 0:
                tree.is_closed = True
                return tree, token.end()
        elif not is_main_line:
            continue
        elif first == ";":
            line, at = line + text.count("\n", at, token.start()), token.start()
            tree.nodes.append(Node(line))
        elif first != "[":
            # Old files spell names out, with the name proper in capitals: `GaMe` is `GM`.
            name = re.sub("[a-z]", "", token[0]) or token[0].upper()
        elif token["end"]:
            value = re.sub(r"\\(?:\n|(.))", r"\1", token["value"])
            tree.nodes[-1].properties.setdefault(name, []).append(value)
    return tree, len(text)
