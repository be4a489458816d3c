"""All that the panel shows: its words, its choices, and the card that it runs."""

from dataclasses import dataclass

from commands.kit import N_, Language, language_for
from commands.kit.language import LANGUAGE_CODES
from commands.live.remote import Note, Opened, notes_for, showing
from commands.live.scene import Scene, sample_scene
from commands.live.title import TitleOdds
from commands.wording.phrases import quoted
from core.live.links import Look, Site
from core.store.transaction import Store

_WORDS = {
    "title": N_("Score panel"),
    "offline": N_("Not connected. Trying again…"),
    "unsure": N_("No clear answer came. Check the score."),
    "sending": N_("sending…"),
    "retrying": N_("no answer yet, sending again…"),
    "counted": N_("counted"),
    "done": N_("done"),
    "refused": N_("not counted"),
    "decided": N_("The series is over."),
    "gone": N_("This link has been replaced or erased."),
    "win": N_("Win"),
    "loss": N_("Loss"),
    "draw": N_("Draw"),
    "undo": N_("Undo"),
    "lock": N_("Lock guesses"),
    "unlock": N_("Unlock guesses"),
    "end": N_("End the session"),
    "confirm": N_("Press again to end it"),
    "next": N_("Next game"),
    "idle": N_("No card is running"),
    "untitled": N_(
        "No tournament to show, so the overlay is blank. Use /live overlay in a server that has "
        "one under way."
    ),
    "start": N_("Start the session"),
    "name": N_("Who is playing, with any rating, as in Mika 1950"),
    "record": N_("Save to a record, or start from a score such as 28-0"),
    "opponent": N_("The opponent: a name, a record such as 30-12, or a rating"),
    "first_to": N_("The wins that take a series: 4 for a best of seven"),
    "optional": N_("optional"),
    "look": N_("Appearance"),
    "links": N_("Links"),
    "view": N_("Overlay, for a browser source in OBS"),
    "state": N_("The figures as JSON"),
    "hotkey": N_("Hotkey"),
    "copy": N_("Copy"),
    "copied": N_("Copied"),
    "file": N_("A local file, for when OBS starts first. Open this link in a browser to save it"),
}
_CHOICES = {
    "layout": (
        N_("Layout"),
        {
            "bar": N_("Slim bar"),
            "card": N_("Card"),
            "versus": N_("Versus"),
            "graph": N_("Graph"),
            "title": N_("Title odds"),
        },
    ),
    "theme": (N_("Background"), {"dark": N_("Dark"), "light": N_("Light")}),
    "accent": (
        N_("Colour"),
        {
            "sky": N_("Sky blue"),
            "mint": N_("Mint"),
            "gold": N_("Gold"),
            "orange": N_("Orange"),
            "rose": N_("Rose"),
            "violet": N_("Violet"),
        },
    ),
    "size": (N_("Size"), {"small": N_("Small"), "medium": N_("Medium"), "large": N_("Large")}),
    "place": (
        N_("Position"),
        {
            "top-left": N_("Top left"),
            "top": N_("Top"),
            "top-right": N_("Top right"),
            "bottom-left": N_("Bottom left"),
            "bottom": N_("Bottom"),
            "bottom-right": N_("Bottom right"),
        },
    ),
}


@dataclass(frozen=True)
class Choice:
    name: str
    title: str
    values: list[tuple[str, str]]  # each with its label


@dataclass(frozen=True)
class Panel:
    language: str
    words: dict[str, str]
    choices: list[Choice]
    links: dict[str, str]
    look: Look
    scene: Scene  # a sample, if no card is running
    card: dict[str, object] | None
    notes: list[Note] | None
    saving: str  # where the results go
    records: list[str]
    title: TitleOdds | None = None  # as in `Showing`


def panel_of(link: Opened, store: Store, site: Site, browsers_language: str) -> Panel:
    """`store` must be the host's."""
    look, card = link.overlay.look, link.card
    _ = language_for(look.language or browsers_language)
    links = link.secret.links(site)
    del links["panel"]
    links = {"view": links["view"], "file": f"{links['view']}/file"} | links
    saving = _("To note the deck and side, start the session with a record to save to.")
    if card and (record := store.cards.saved_to(card)):
        saving = _("Results are saved to {name}.", name=quoted(_, record.name))
    return Panel(
        language=_.code,
        words={key: _(text) for key, text in _WORDS.items()},
        choices=choices(_),
        links=links,
        look=look,
        scene=showing(link, store).scene or sample_scene(_),
        card={"id": card.id, "version": card.version, "locked": card.locked} if card else None,
        notes=notes_for(_, store, card) if card else None,
        saving=saving,
        records=[] if card else [one.name for one in store.records.own() if not one.league],
    )


def choices(_: Language) -> list[Choice]:
    looks = [
        Choice(name, _(title), [(value, _(label)) for value, label in values.items()])
        for name, (title, values) in _CHOICES.items()
    ]
    # Each catalogue translates “English” as its own language's name.
    languages = [(code, language_for(code)(N_("English"))) for code in LANGUAGE_CODES]
    return [*looks, Choice("language", _("Language"), [("", _("Automatic")), *languages])]
