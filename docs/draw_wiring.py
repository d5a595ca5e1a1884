"""Draws wiring.svg from the default pins: `python docs/draw_wiring.py`."""

from dataclasses import replace
from pathlib import Path

from hardware.wiring import HEADER_PIN, Wiring

SECOND_BUTTON = 6  # drawn, though the settings leave it out until it is fitted
GROUNDS = (6, 9, 14, 20, 25, 30, 34, 39)
OTHERS = {1: "3.3 V", 17: "3.3 V", 2: "5 V", 4: "5 V", 27: "ID", 28: "ID"}
WIDTH, MIDDLE, TOP, ROW = 1000, 500, 104, 42
INK, FAINT, BROWN, BLUE, PURPLE = "#222", "#777", "#96603a", "#1f66c1", "#8a3fb5"
DIE_GROUPS = ("A, centre", "B, diagonal", "C, other diagonal", "D, middle pair")
PIPS = {"A": [(0, 0)], "B": [(1, -1), (-1, 1)], "C": [(-1, -1), (1, 1)], "D": [(-1, 0), (1, 0)]}
PARTS = {
    "button": ("Button", BROWN),
    "second_button": ("Second button (optional)", BROWN),
    "green": ("Green", "#178a3a"),
    "amber": ("Amber", "#c77700"),
    "red": ("Red", "#d02020"),
    "turn_light": ("Light's turn", "#0b8793"),
    "turn_dark": ("Dark's turn", "#0b8793"),
    "buzzer": ("Piezo buzzer", BROWN),
    **{f"die_1.{n}": (f"Die 1: {group}", BLUE) for n, group in enumerate(DIE_GROUPS)},
    **{f"die_2.{n}": (f"Die 2: {group}", PURPLE) for n, group in enumerate(DIE_GROUPS)},
}


def text(x: float, y: float, words: str, anchor: str = "start", fill: str = INK) -> str:
    return f'<text x="{x}" y="{y + 5}" text-anchor="{anchor}" fill="{fill}">{words}</text>'


def led(y: int, colour: str) -> str:
    return (
        f'<path d="M115 {y}H135M171 {y}H205M221 {y}H255M221 {y - 8}v16"/>'
        f'<rect x="135" y="{y - 5}" width="36" height="10"/>'
        f'<path d="M205 {y - 8}v16l16 -8z" fill="{colour}"/>'
    )


def circuit(name: str, colour: str) -> str:
    """From the header at x = 0 to ground on the right."""
    if "button" in name:
        middle = '<path d="M115 0H170M200 0H255M168 -7H202M185 -7v-8M179 -15h12"/>'
    elif name == "buzzer":
        middle = (
            '<path d="M115 0H135M171 0H201M225 0H255"/><circle cx="213" r="12"/>'
            f'<circle cx="213" r="3"/><rect x="135" y="-5" width="36" height="10" fill="{colour}"/>'
        )
    elif name.startswith("die") and not name.endswith(".0"):
        middle = led(-9, colour) + led(9, colour) + '<path d="M115 -9V9M255 -9V9"/>'
    else:
        middle = led(0, colour)
    return f'<path d="M35 0H115M255 0H275M275 -10v20M280 -6v12M285 -2v4"/>{middle}'


def header_pin(number: int, names: dict[int, str]) -> list[str]:
    side = -1 if number % 2 else 1
    x, y = MIDDLE + side * 18, TOP + (number - 1) // 2 * ROW
    anchor = "end" if side < 0 else "start"
    gpio = next((gpio for gpio, pin in HEADER_PIN.items() if pin == number), None)
    if gpio in names:
        label, colour = PARTS[names[gpio]]
        shapes = [
            f'<g transform="translate({MIDDLE} {y}) scale({side} 1)" stroke="{colour}" '
            f'stroke-width="2" fill="none">{circuit(names[gpio], colour)}</g>',
            text(MIDDLE + side * 45, y - 11, f"GPIO {gpio}", anchor, colour),
            text(MIDDLE + side * 298, y, label, anchor, colour),
        ]
    elif number in GROUNDS:
        colour, shapes = "#000", [text(MIDDLE + side * 45, y, "Ground", anchor)]
    else:
        words = OTHERS.get(number, f"GPIO {gpio}")
        colour, shapes = "#b5b5b5", [text(MIDDLE + side * 45, y, words, anchor, "#aaa")]
    circle = f'<circle cx="{x}" cy="{y}" r="14" fill="{colour}"/>'
    return [*shapes, circle, text(x, y, str(number), "middle", "#fff")]


def legend(top: int) -> list[str]:
    shapes = [f'<rect x="90" y="{top}" width="130" height="130" rx="16" fill="#eee"/>']
    for letter, places in PIPS.items():
        for column, row in places:
            x, y = 155 + 40 * column, top + 65 + 40 * row
            shapes.append(f'<circle cx="{x}" cy="{y}" r="14" fill="{BLUE}"/>')
            shapes.append(text(x, y, letter, "middle", "#fff"))
    notes = (
        "Each die is seven LEDs on four pins, placed as on the left.",
        "Open box: 680 Ω, one for each LED. Filled box: 1 kΩ.",
        "Triangle: an LED, with its long leg towards the Pi and its short leg to ground.",
        "Three bars: ground. Join them all, and wire them to any black pin.",
    )
    return shapes + [text(250, top + 23 + 28 * n, note) for n, note in enumerate(notes)]


def draw() -> str:
    pins = replace(Wiring(), second_button=SECOND_BUTTON).pins()
    names = {gpio: name for name, gpio in pins.items()}
    bottom = TOP + 20 * ROW
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 165}" '
        'font-family="sans-serif" font-size="14" role="img">',
        "<title>The default wiring of the Raspberry Pi's 40-pin header</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(
            MIDDLE, 30, "The Pi's header from above, with the USB sockets at the bottom", "middle"
        ),
        text(MIDDLE, 54, "Even pins lie along the edge of the Pi", "middle", FAINT),
        f'<rect x="{MIDDLE - 36}" y="{TOP - 22}" width="72" height="{20 * ROW + 2}" rx="8" '
        'fill="#eee"/>',
        *(shape for number in range(1, 41) for shape in header_pin(number, names)),
        *legend(bottom + 10),
        "</svg>",
    ]
    return "\n".join(shapes) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("wiring.svg").write_text(draw(), encoding="utf-8")
