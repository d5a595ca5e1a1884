"""Which parts are down. Each change is named once, on whatever still works."""

from companion.game.advice import EngineAdvice
from companion.runtime.outlets import Outlet
from companion.speech import Book


class Faults:
    def __init__(self, outlet: Outlet) -> None:
        self.current: dict[str, tuple[str, str]] = {}
        self.mishaps = 0
        self._outlet = outlet
        self._last_mishap = ""

    def down(self, part: str, cause: str, detail: str, *, spoken: bool = True) -> None:
        book = Book(self._outlet.language)
        key = next(key for key in (f"box.{part}-{cause}", f"box.{part}-down") if key in book)
        is_news = self.current.get(part, ("", ""))[0] != key
        if is_news:
            self.current = self.current | {part: (key, detail)}
            offer = "; a phone will do: --camera phone" if key == "box.camera-missing" else ""
            self._outlet.complain(f"{part}: {detail}{offer}")
            if spoken:
                self._outlet.say(book.text(key))

    def up(self, part: str) -> None:
        if part in self.current:
            self.current = {name: fault for name, fault in self.current.items() if name != part}
            self._outlet.say(Book(self._outlet.language).text(f"box.{part}-up"))

    def mended(self, part: str, detail: str) -> None:
        """Trouble that is over already, but that the players should know of."""
        self._outlet.complain(f"{part}: {detail}")
        self._outlet.say(Book(self._outlet.language).text(f"box.{part}-mended"))

    def follow_engine(self, advice: EngineAdvice) -> None:
        if advice.trouble:
            self.down("engine", advice.trouble, advice.detail)
        elif advice.question.variant.suits_engine:  # otherwise it was not asked
            self.up("engine")

    def mishap(self, where: str, error: Exception) -> None:
        """An exception that nothing expected. The same one again is only counted."""
        self.mishaps += 1
        line = f"{where} failed, and play goes on: {described(error)}"
        if line != self._last_mishap:
            self._last_mishap = line
            try:
                self._outlet.complain(line)
                self._outlet.say(Book(self._outlet.language).text("box.mishap"))
            except Exception:
                Outlet().complain(line)


def described(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())
