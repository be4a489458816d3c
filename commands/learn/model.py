"""What a course is made of. Texts are templates, filled in from their exhibit's figures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from commands.kit.reply import Picture


@dataclass(frozen=True)
class Exhibit:
    """A picture, and the figures that a text may quote."""

    picture: Picture
    figures: Mapping[str, str] = field(default_factory=dict)


# It takes the language and, on a page with a knob, the knob's value. It runs in a worker.
MakeExhibit = Callable[..., Exhibit]


@dataclass(frozen=True)
class Knob:
    """Buttons that redraw a page with another value."""

    labels: Mapping[float, str]
    usual: float


class Activity(Enum):
    COIN = auto()
    TABLE = auto()
    QUIZ = auto()


@dataclass(frozen=True)
class Page:
    key: str  # buttons on old messages hold it, so it never changes
    title: str
    text: Sequence[str]  # paragraphs
    exhibit: MakeExhibit
    command: str  # the one that tries the idea on one's own numbers
    options: Mapping[str, object]
    knob: Knob | None = None
    activity: Activity | None = None


@dataclass(frozen=True)
class Chapter:
    title: str
    pages: Sequence[Page]


@dataclass(frozen=True)
class Question:
    text: str
    choices: Sequence[str]  # up to five
    right: int  # from 0
    explanation: str
    exhibit: MakeExhibit


@dataclass(frozen=True)
class Course:
    key: str
    title: str
    chapters: Sequence[Chapter]  # up to 25, which is all that a menu holds
    quiz: Sequence[Question]

    @property
    def pages(self) -> list[Page]:
        return [page for chapter in self.chapters for page in chapter.pages]
