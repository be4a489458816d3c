"""What a course is made of, and the pictures that its pages share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from commands.kit import Language
from commands.kit.reply import Picture
from commands.wording.estimates import EstimateView
from commands.wording.numbers import percent
from commands.wording.phrases import listed
from core.lessons import TABLE_NAME, TARGET
from core.models import Tally
from core.plots.specs import Curve, Header, Marker, OverlaySpec, ShareBar, SharesSpec
from core.stats.beta import Prior
from core.stats.estimate import estimate

STREAK = Tally(28, 0)  # Sota Fujii's, by June 2017
ON_THE_TABLE = {"file": TABLE_NAME, "target": TARGET}

Content = tuple[Picture, list[str]]  # a page's picture and its paragraphs
# It takes the language and, on a page with a knob, the knob's value. It runs in a worker.
WritePage = Callable[..., Content]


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
class LessonPage:
    key: str  # buttons on old messages hold it, so it never changes
    title: str
    write: WritePage
    command: str  # the one that tries the idea on one's own numbers
    options: Mapping[str, object]
    knob: Knob | None
    activity: Activity | None


@dataclass(frozen=True)
class Chapter:
    title: str
    pages: list[LessonPage] = field(default_factory=list)

    def page(
        self,
        key: str,
        title: str,
        command: str,
        options: Mapping[str, object],
        knob: Knob | None = None,
        activity: Activity | None = None,
    ) -> Callable[[WritePage], WritePage]:
        """Make a function the chapter's next page."""

        def add(write: WritePage) -> WritePage:
            self.pages.append(LessonPage(key, title, write, command, options, knob, activity))
            return write

        return add


@dataclass(frozen=True)
class QuizQuestion:
    """A multiple-choice question. Its texts are templates for its course's `quiz_figures`."""

    text: str
    choices: Sequence[str]  # up to five
    right: int  # from 0
    explanation: str


@dataclass(frozen=True)
class Course:
    key: str
    title: str
    chapters: Sequence[Chapter]  # up to 25, which is all that a menu holds
    quiz: Sequence[QuizQuestion]
    quiz_figures: Callable[[Language], Mapping[str, str]]  # it runs in a worker

    @property
    def pages(self) -> list[LessonPage]:
        return [page for chapter in self.chapters for page in chapter.pages]


def view_of(
    _: Language, tally: Tally, beta: float = Prior.beta, name: str | None = None
) -> EstimateView:
    return EstimateView(_, estimate(tally, Prior(beta)), name)


def heading(title: str, subtitle: str, number: str = "", caption: str = "") -> Header:
    return Header(None, title, subtitle, number, caption)


def bar(label: str, share: float, *, emphasised: bool = False, decimals: int = 1) -> ShareBar:
    return ShareBar(label, share, percent(share, decimals, exact=True), emphasised)


def bars_picture(
    _: Language, header: Header, measure: str, bars: Sequence[ShareBar], limit: Marker | None = None
) -> Picture:
    values = [_("{term}: {detail}", term=each.label, detail=each.value) for each in bars]
    values += [limit.label] if limit else []
    alt_text = _("A bar chart ({measure}). {values}", measure=measure, values=listed(_, values))
    return Picture(SharesSpec(header, measure, tuple(bars), limit), alt_text)


def overlay(_: Language, header: Header, first: EstimateView, second: EstimateView) -> Picture:
    one, other = (
        Curve(view.label, view.tally, view.estimate.posterior, view.estimate.region[0])
        for view in (first, second)
    )
    alt_text = _(
        "Two posterior curves. The shaded range is {first_range} at {first}, and {second_range} "
        "at {second}.",
        first=first.tally,
        first_range=first.region,
        second=second.tally,
        second_range=second.region,
    )
    return Picture(OverlaySpec(header, _("true win rate"), (one, other), _("same MAP")), alt_text)


def peak_of(view: EstimateView) -> str:
    return percent(view.estimate.map or 0, exact=True)
