"""The picture of how often things happened, against the chances that they were given."""

from commands.kit.language import Language
from commands.kit.reply import Picture
from commands.kit.wording.numbers import percent
from commands.kit.wording.phrases import listed
from core.plots.specs import CalibrationSpec, Header
from core.stats.scoring import Bin


def calibration_picture(
    _: Language, header: Header, axis_label: str, bins: tuple[Bin, ...]
) -> Picture:
    points = (f"{percent(one.forecast)} → {percent(one.observed)}" for one in bins)
    alt_text = _(
        "The chances that were given, and how often it then happened: {points}",
        points=listed(_, points),
    )
    spec = CalibrationSpec(header, axis_label, bins, _("what happened"), _("as forecast"))
    return Picture(spec, alt_text)
