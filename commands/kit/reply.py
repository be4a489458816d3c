"""What a command returns.

Every string here is plain text. Emphasis comes from the structure, and the front end escapes
the rest, so a user's words can never turn into markup or a mention.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypeAlias

from commands.kit.context import Context
from commands.kit.language import Language
from core.errors import ShoritsuError
from core.models import Caller
from core.plots.specs import Spec

P = ParamSpec("P")
Style: TypeAlias = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True)
class Fact:
    """A short term, which stands out, and what it means or amounts to."""

    term: str
    detail: str


@dataclass(frozen=True)
class Code:
    """Something to copy. It must not hold a user's text."""

    text: str


@dataclass(frozen=True)
class Address:
    """A link, whose address must not come from a user."""

    text: str
    url: str


@dataclass(frozen=True)
class Deadline:
    """A line about a moment, to which a chat adds how far off that is."""

    text: str
    at: int


Line = str | Fact | Code | Address | Deadline


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[Line]


@dataclass(frozen=True)
class Picture:
    spec: Spec
    alt_text: str


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes


@dataclass(frozen=True)
class Call:
    """An action's name and its JSON arguments: all the state that a button has."""

    action: str
    arguments: tuple[object, ...]
    language: str | None = None  # by default, that of whoever presses

    def spoken_in(self, code: str) -> "Call":
        return replace(self, language=code)


@dataclass(frozen=True)
class Button:
    label: str
    call: Call
    style: Style = "secondary"
    confirms: bool = False  # it answers the reply's question, as --yes does in the terminal
    row: int | None = None


@dataclass(frozen=True)
class Menu:
    """A list to pick from. The choice in the `primary` style shows as picked."""

    placeholder: str
    choices: Sequence[Button]
    row: int | None = None  # it fills one of a message's five


@dataclass(frozen=True)
class Input:
    """One thing that a form asks for: typed, unless it has choices. Long wording is cut."""

    key: str
    label: str
    hint: str | None = None
    answer: str = ""  # what it starts with
    choices: Mapping[str, str] = field(default_factory=dict)  # up to 25 labels, by their answers
    required: bool = True
    longest: int = 100
    members: int = 0  # how many may be picked. The answer is their ids, with spaces between


@dataclass(frozen=True)
class Form:
    """Up to five questions. `submit` then runs as a press would, with `ctx.filled` by their keys.

    A chat must open a form at once, so do nothing slow before it, and no `submit` can open another.
    """

    questions: Sequence[Input]
    submit: Call


@dataclass(frozen=True)
class KeptMessage:
    """A message that the front end keeps in step with the database."""

    message_id: int
    draw: Call  # gives the message as it should now be
    viewer: Caller  # whose view it shows, and in which channel
    if_stuck: ShoritsuError | None = None  # what the viewer is told if it cannot be edited


# Takes a new message's id, and whether it is private. Gives what that puts out of date.
OnPosted: TypeAlias = Callable[[int, bool], Awaitable[Sequence[KeptMessage]]]


@dataclass(frozen=True)
class Reply:
    headline: str
    lines: Sequence[Line] = ()
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()  # small print
    # What most readers can do without. A chat folds it behind one button, and a terminal prints it.
    details: Sequence[Line | Section | Button] = ()
    replay: Call | None = None  # gives anyone the same details, which then need not be stored
    label: str | None = None  # whose record this is
    picture: Picture | None = None
    download: Download | None = None
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    form: Form | None = None  # a chat opens it under the headline, in place of any message
    data: Mapping[str, object] = field(default_factory=dict)  # unrounded, for --json
    pings: Sequence[int] = ()  # the only members whom it notifies. If private, it is posted too
    announcements: Sequence["Reply"] = ()  # posted after it, for everyone to see
    outdates: Sequence[KeptMessage] = ()  # that the store can no longer announce
    private: bool = False  # whatever the `private` option says
    language: Language | None = None  # if it is not the caller's
    on_posted: OnPosted | None = None  # for a reply that is to be kept
    silent: bool = False  # redrawing the pressed message is all the answer that is needed

    def unfolded(self) -> "Reply":
        """The details alone, as a reply. Plain text after a section is its small print."""
        lines: list[Line] = []
        sections: list[Section] = []
        notes: list[str] = []
        buttons: list[Button] = []
        for part in self.details:
            if isinstance(part, Button):
                buttons.append(part)
            elif isinstance(part, Section):
                sections.append(part)
            elif sections and isinstance(part, str):
                notes.append(part)
            else:
                lines.append(part)
        alone = Reply(self.headline, lines, sections, notes, buttons=buttons)
        return replace(alone, label=self.label, language=self.language)


@dataclass(frozen=True)
class Action(Generic[P]):
    """A function that a button runs.

    Buttons on old messages keep calling it, so its name and the order of its parameters are
    fixed. A new parameter goes last and has a default.
    """

    name: str
    run: Callable[Concatenate[Context, P], Awaitable[Reply]]
    shared: bool  # anyone's press changes the message, and not only that of whoever asked for it
    redraw: Callable[..., Call] | None  # on a kept message: from the same arguments, what draws it
    reads_a_file: bool = False  # so it waits its turn as an upload does
    posts: bool = False  # its reply is a new message for the channel, whoever presses

    def __post_init__(self) -> None:
        if DECLARED_ACTIONS.setdefault(self.name, self) is not self:
            raise ValueError(f"two actions are called {self.name}")

    def call(self, *arguments: P.args, **keywords: P.kwargs) -> Call:
        if keywords:
            raise TypeError("a button's arguments go by position")
        return Call(self.name, arguments)


DECLARED_ACTIONS: dict[str, Action[Any]] = {}  # by name, from the modules loaded so far


def action(
    name: str,
    *,
    shared: bool = False,
    redraw: Callable[..., Call] | None = None,
    posts: bool = False,
) -> Callable[[Callable[Concatenate[Context, P], Awaitable[Reply]]], Action[P]]:
    return lambda run: Action(name, run, shared, redraw, posts=posts)
