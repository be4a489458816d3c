"""Translation. English is the source text, and each other language is a gettext catalogue."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

LANGUAGE_CODES = ("en", "ja")
_LIKELY_ZONES = {"ja": "Asia/Tokyo"}
NAME_CONTEXT = "name"  # the msgctxt of command, option and choice names
SHOGI_CONTEXT = "shogi"  # of what shogi has its own words for


class Language:
    """Called `_` where it is used: `_("{count} games", count=3)`."""

    def __init__(
        self, code: str, translations: NullTranslations, *, of_shogi: bool = False
    ) -> None:
        self.code = code
        self.of_shogi = of_shogi
        self.likely_zone = _LIKELY_ZONES.get(code, "UTC")
        self._translations = translations

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        if self.of_shogi:
            return Language.for_game, (_load(self.code), True)
        return language_for, (self.code,)  # a worker has its own catalogues

    def for_game(self, is_shogi: bool) -> "Language":
        return Language(self.code, self._translations, of_shogi=is_shogi)

    def __call__(self, message: str, /, **values: object) -> str:
        own = self._translations.pgettext(SHOGI_CONTEXT, message) if self.of_shogi else message
        return (self._translations.gettext(message) if own == message else own).format(**values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Choose the form for `count`, which also fills in `{count}`."""
        return self._translations.ngettext(one, many, count).format(count=f"{count:,}", **values)

    def name(self, english: str) -> str:
        """The name of a command, an option or a choice."""
        return self._translations.pgettext(NAME_CONTEXT, english)


def language_for(locale: str) -> Language:
    """The language for a locale such as `ja` or `en-GB`; English if there is no catalogue."""
    code = locale.partition("-")[0]
    return _load(code if code in LANGUAGE_CODES else "en")


@cache
def _load(code: str) -> Language:
    if code == "en":
        return Language(code, NullTranslations())
    from babel.messages import mofile, pofile  # English must not pay for importing these

    # Compiling in memory leaves no .mo file to build, ship or let go stale.
    compiled = BytesIO()
    with files("commands").joinpath(f"locales/{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return Language(code, GNUTranslations(compiled))
