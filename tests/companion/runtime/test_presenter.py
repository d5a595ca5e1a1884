"""What is heard at the table, with each of the speech settings."""

from companion.game import Act, Action, Cue, Say
from companion.runtime.outlets import Outlet
from companion.runtime.presenter import Presenter
from referee.rules.position import START
from simulation.players import Players


class Ear(Outlet):
    def __init__(self, *, landmarks=False, tones_only=False):
        self.landmarks, self.tones_only, self.sounds = landmarks, tones_only, []
        self.voices = []

    def say(self, text, *, interrupt=False, language=None):
        self.voices.append(language)
        self.sounds = [*(() if interrupt else self.sounds), text]

    def chime(self):
        self.sounds = ["(tone)"]


def heard(table, **settings):
    ear = Ear(**settings)
    Presenter(ear).speak(table.console, table.heard)
    return ear.sounds


def pressed_after(play):
    table = Players.at(START, (3, 1), (2, 2))
    table.move(play)
    table.press()
    return table


def test_a_legal_play_gets_a_soft_tone_that_the_next_roll_does_not_cut_short():
    assert heard(pressed_after("8/5 6/5")) == ["(tone)", "Dark, double twos."]


def test_tones_only_leaves_warnings_and_what_was_asked_for():
    table = pressed_after("8/5 6/5")
    assert heard(table, tones_only=True) == ["(tone)"]
    table.ask(Act.SCORE)
    assert heard(table, tones_only=True) == ["No score yet."]
    assert heard(pressed_after("13/9 6/5"), tones_only=True) == [
        "Light, thirteen to nine is four. You have a three."
    ]


def test_landmarks_can_be_the_first_telling():
    (words,) = heard(pressed_after("13/9 6/5"), landmarks=True)
    assert words.startswith("Light: That was four, and you have a three. Move the light checker on")


def test_someone_who_chose_a_strange_language_can_find_their_own_in_the_menu():
    def menu_item(**choice):
        ear, item = Ear(), Say(Cue.MENU_ITEM, {"item": Action(Act.LANGUAGE, **choice)})
        ear.set_language("el")
        Presenter(ear).speak(Players().console, [item])
        return list(zip(ear.sounds, ear.voices, strict=True))

    assert menu_item() == [("Γλώσσα.", "el"), ("Language.", "en")]
    assert menu_item(text="tr") == [("Türkçe.", "tr")]
