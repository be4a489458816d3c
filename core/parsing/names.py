"""Tells when two spellings are one name, one person or one side."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Self

from core.limits import MAX_NAME_LENGTH
from core.parsing.text import INVISIBLE, fold

# Opposite sides are neighbours. A longer spelling comes before any that it starts with.
SIDES = {
    "first": ("sente", "1st", "play", "先手", "先攻", "先行", "先", "▲", "☗"),
    "second": ("gote", "2nd", "draw", "後手", "後攻", "後行", "後", "△", "☖"),
    "white": ("白番", "白", "w"),
    "black": ("黒番", "黒", "b"),
    "home": ("ホーム", "h"),
    "away": ("visitor", "visiting", "road", "アウェイ", "アウェー", "ビジター", "a", "v"),
}
MENTION = re.compile(r"<@[!&]?(?P<id>\d{1,20})>")
MEMBER = re.compile(rf"{MENTION.pattern}|Anonymous \d+")  # before /forget, and after it

RETYPED = str.maketrans("‘’–—", "''--", " ")  # as a phone or a word processor retypes a name
_AS_HIRAGANA = {code: code - ord("ァ") + ord("ぁ") for code in range(ord("ァ"), ord("ヶ") + 1)}
_LOOSE = RETYPED | INVISIBLE | _AS_HIRAGANA
_WHOLE_NUMBER = re.compile(r"([-+]?\d+)\.0*")
_NUMERAL = r"(?:十?[一二三四五六七八九]|[初十]|[12]?\d|30)"
_TITLE = (
    rf"(?:女流|アマ|永世|名誉|前|{_NUMERAL}世)?"
    rf"(?:{_NUMERAL}[段級冠]|竜王|龍王|名人|王位|王座|棋王|王将|棋聖|叡王|女王|白玲|清麗|倉敷藤花)"
    r"|アマ(?<=[一-龥]アマ)"  # after a kanji name only: a katakana one may just end so
)
_HONOURS = re.compile(rf"(?:[ ・]?(?:{_TITLE}|[(\[](?:r?\d{{1,4}}\??|{_TITLE})[)\]]))+$")
_SHOGI = re.compile(rf"将棋|棋戦|shogi|^(?:[先後]手|sente|gote|[▲☗☖])$|[一-龥] ?(?:{_TITLE})$")
_LONGEST_HONOURS = 24
_NAMESAKE_NUMBER = re.compile(r"[(\[]\d\d?[)\]]$")
_JOINER = re.compile(r"[/／+＋＆、]|(?<![A-Z])&|&(?![A-Z]\b)|(?<=>) *(?=<@)")  # not Texas A&M
_SHORTEST_MISSPELT = 4
_NAMES_COMPARED = 2_000  # looking for a near miss is slow
MOST_NAMESAKES = 8  # spellings of one name that meet. More are numbered players, and all apart


def name_key(text: str) -> str:
    """The same for `ユベル` and `ゆべる`, `Ａ Ｂ.` and `ab`, or `1` and `1.0`."""
    key = fold(text).translate(_LOOSE)
    if "." not in key:
        return key
    whole = _WHOLE_NUMBER.fullmatch(key)
    return whole[1] if whole else key.removesuffix(".") or key


@lru_cache(maxsize=2**14)
def person_key(name: str) -> str:
    """Also leaves out a rank, a title or a rating, but not the 2 of `Alex (2)`."""
    name = fold(name).replace("<@!", "<@")
    return name_key(name if _NAMESAKE_NUMBER.search(name) else without_honours(name))


def spelling_key(name: str) -> str:
    """The same for two spellings that could never be two people, even in one game."""
    return name_key(fold(name).replace("<@!", "<@"))


def members_in(names: Iterable[str]) -> list[int]:
    """The ids of those who go by a mention, each once."""
    return list(dict.fromkeys(int(one["id"]) for one in map(MENTION.fullmatch, names) if one))


def mention_of(user_id: int) -> str:
    """What a member is called in a league, whatever they rename themselves."""
    return f"<@{user_id}>"


def pair_in(text: str) -> tuple[str, str] | None:
    """The two names in `Aki/Ben`, `Aki & Ben` or `Aki+Ben`."""
    match [name.strip() for name in _JOINER.split(text)]:
        case [first, second] if first and second:
            return first, second
        case _:
            return None


def without_honours(name: str) -> str:
    """A folded name, less what follows it in a pairing list, unless that is all there is."""
    if name.isascii() and not name.endswith((")", "]")):
        return name
    honours = _HONOURS.search(name, max(len(name) - _LONGEST_HONOURS, 0))
    return name[: honours.start()] if honours and honours.start() else name


def shows_shogi(*texts: str | None) -> bool:
    """Whether any is shogi's: a side such as 先手, a name with a title, or the game's own name."""
    return any(_SHOGI.search(fold(text)) for text in texts if text)


_SIDE_KEYS = {name_key(word): side for side, words in SIDES.items() for word in words}


def side_key(text: str) -> str:
    key = name_key(text)
    return _SIDE_KEYS.get(key, key)


def other_side(side: str) -> str:
    """In the same words where it can: 先攻 gives 後攻. Blank if the side is not known."""
    names = list(SIDES)
    if side_key(side) not in SIDES:
        return {"下手": "上手", "上手": "下手"}.get(side, "")
    if side[0] in "先後":
        return side.translate(str.maketrans("先後", "後先"))
    return names[names.index(side_key(side)) ^ 1]


def header_key(header: str) -> str:
    """`own_rating` is `Own rating`. A final underscore sets a header apart from a built-in one."""
    return name_key(header[:MAX_NAME_LENGTH]).replace("_", "") + "_" * header.endswith("_")


def find_name(
    typed: str, names: Iterable[str], key: Callable[[str], str] = header_key
) -> str | None:
    """The name that is spelt most like this, of those that have its key."""
    fitting = [name for name in names if key(name) == key(typed)]
    return max(fitting, key=lambda name: (name == typed, fold(name) == fold(typed)), default=None)


def nearest(typed: str, names: Sequence[str], key: Callable[[str], str] = name_key) -> list[str]:
    """The names that hold the typed one or look like it. Give the likeliest first."""
    by_key: dict[str, str] = {}
    for name in names[:_NAMES_COMPARED]:
        by_key.setdefault(key(name), name)
    wanted = key(typed)
    found = [*(one for one in by_key if wanted in one), *get_close_matches(wanted, by_key)]
    return [by_key[one] for one in dict.fromkeys(found)]


def one_slip_apart(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each name with an earlier one that differs by a letter. A figure is never a slip."""
    earlier: dict[str, str] = {}
    for name in names[:_NAMES_COMPARED]:
        if len(key := person_key(name)) >= _SHORTEST_MISSPELT:
            cut = (key[:at] + key[at + 1 :] for at, one in enumerate(key) if not one.isdigit())
            alike = dict.fromkeys(earlier.setdefault(form, name) for form in (key, *cut))
            yield from ((name, other) for other in alike if other != name)


class Aliases:
    """The names that a user has said are one person's, and those that they have said are not."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}  # by the key of another spelling
        self.apart: set[frozenset[str]] = set()  # pairs of keys
        self.joined: list[tuple[str, str]] = []

    def __call__(self, name: str) -> str:
        return self._names.get(person_key(name), name) if self._names else name

    def settle(self, others: Iterable[str], name: str, *, same: bool) -> None:
        for other in others:
            key = person_key(other)
            self._names.pop(key, None)
            if same:
                kept = self(name)
                followers = [one for one, to in self._names.items() if person_key(to) == key]
                self._names |= dict.fromkeys([key, *followers], kept)
                self.joined.append((other, name))
            else:
                self.apart.add(frozenset((key, person_key(name))))


class Namesakes(dict[str, dict[str, str]]):
    """The one rule for who is who. Called with a name, it gives the key of that person.

    Spellings with one `person_key` are one person, unless two of them were in a game together.
    For each such key, this holds the person of each spelling. Any other stands alone.
    """

    _key = staticmethod(person_key)

    @classmethod
    def of(cls, meetings: Iterable[tuple[str, str]]) -> Self:
        """Give all of a league's meetings, whichever of its games are wanted."""
        met = defaultdict[str, set[frozenset[str]]](set)
        for one, other in meetings:
            if (key := cls._key(one)) == cls._key(other):
                met[key].add(frozenset((spelling_key(one), spelling_key(other))))
        apart = {key: {two for two in pairs if len(two) > 1} for key, pairs in met.items()}
        return cls({key: _people_among(pairs) for key, pairs in apart.items() if pairs})

    def __call__(self, name: str) -> str:
        if (key := self._key(name)) not in self:
            return key
        return self[key].get(spelling := spelling_key(name), spelling)


NO_NAMESAKES = Namesakes()


def _people_among(met: set[frozenset[str]]) -> dict[str, str]:
    """Two spellings are one person if they are in every way of having the fewest people."""
    spellings = sorted(set[str]().union(*met))
    ways: list[tuple[int, ...]] = []  # each has a person's number for every spelling
    for people in range(2, len(spellings) if len(spellings) <= MOST_NAMESAKES else 0):
        ways = [()]
        for one in spellings:
            ways = [
                (*way, person)
                for way in ways
                for person in range(min(people, max(way, default=-1) + 2))
                if not any(
                    its == person and {one, other} in met
                    for its, other in zip(way, spellings, strict=False)
                )
            ]
        if ways:
            break
    firsts: dict[tuple[int, ...], str] = {}
    fates = zip(spellings, zip(*ways, strict=True), strict=False)
    return {one: firsts.setdefault(fate, one) for one, fate in fates}


def sharing_a_name(names: Iterable[str]) -> set[str]:
    """Those that a meeting could tell apart from another."""
    alike = defaultdict(set)
    for name in names:
        alike[person_key(name)].add(name)
    return set().union(*(some for some in alike.values() if len({*map(spelling_key, some)}) > 1))


class Roster:
    """The people in some games, with their names. A person is the key of all their spellings."""

    def __init__(self, meetings: Counter[tuple[str, str]], who: Callable[[str], str]) -> None:
        self._key = who
        self.games = Counter[str]()  # of each person
        self._uses = Counter[str]()
        for names, count in meetings.items():
            for name in names:
                self._uses[name] += count
        self.person = {name: who(name) for name in self._uses}
        for names, count in meetings.items():
            for person in dict.fromkeys(map(self.person.__getitem__, names)):
                self.games[person] += count
        del self.games[""]
        self.names: dict[str, str] = {}  # each person's commonest spelling
        for name in sorted(self._uses, key=lambda name: (-self._uses[name], name.isupper(), name)):
            self.names.setdefault(self.person[name], name)

    def find(self, typed: str) -> str | None:
        """Part of a name is enough, if it fits only one person."""
        if (whole := self._key(typed)) in self.games:
            return whole
        if typed.isdecimal():  # player 8 is not player 83
            return None
        # Word by word, so that "Magnus Carlsen" finds "Carlsen, Magnus".
        words = [*map(name_key, fold(typed).replace(",", " ").split())]
        partial = [one for one in self.games if whole in one or all(w in one for w in words)]
        return partial[0] if len(partial) == 1 else None

    def likeliest(self, typed: str = "", most: int = 5) -> list[str]:
        """The names most like this one, then those with the most games."""
        names = [self.names[person] for person, _ in self.games.most_common()]
        return list(dict.fromkeys([*nearest(typed, names, self._key), *names]))[:most]
