"""A stand-in for lgpio 0.2.2 and the chips under /dev, for the real gpiozero to drive."""

import types


class error(Exception):
    """lgpio's one exception. It is no OSError, and carries no errno."""

    def __str__(self):
        return repr(self.args[0])


class Lgpio:
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    error = error

    def __init__(self):
        self.labels, self.forbidden, self.busy = {}, set(), set()
        self.handles, self.outputs, self.levels, self.callbacks = [], set(), {}, {}

    def gpiochip_open(self, gpiochip):
        if gpiochip not in self.labels or gpiochip in self.forbidden:
            raise error("can not open gpiochip")
        self.handles.append(gpiochip << 16)
        return self.handles[-1]

    def gpiochip_close(self, handle):
        self.handles.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle >> 16}", self.labels[handle >> 16]]

    def gpio_claim_input(self, handle, gpio, lFlags=0):
        if gpio in self.busy:
            raise error("GPIO busy")
        self.outputs.discard(gpio)
        self.levels[handle >> 16, gpio] = int(lFlags == self.SET_PULL_UP)

    def gpio_claim_output(self, handle, gpio, level=0, lFlags=0):
        self.outputs.add(gpio)
        self.levels[handle >> 16, gpio] = level

    def gpio_get_mode(self, handle, gpio):
        return 2 if gpio in self.outputs else 0

    def gpio_read(self, handle, gpio):
        return self.levels[handle >> 16, gpio]

    def gpio_write(self, handle, gpio, level):
        self.levels[handle >> 16, gpio] = int(level)

    def callback(self, handle, gpio, edge=1, func=None):
        self.callbacks[handle >> 16, gpio] = func
        return types.SimpleNamespace(cancel=lambda: self.callbacks.pop((handle >> 16, gpio)))

    def _accept(self, *arguments):
        return 0

    gpio_free = gpio_claim_alert = gpio_set_debounce_micros = tx_pwm = _accept

    def press(self, chip, gpio):
        for level in 0, 1:
            self.levels[chip, gpio] = level
            self.callbacks[chip, gpio](chip, gpio, level, 10**9 + level)
