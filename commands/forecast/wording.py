"""Words for forecasters' scores."""

from commands.kit import Language


def brier_text(_: Language, brier: float) -> str:
    return _("Brier {score:.3f}", score=brier)


def peer_text(peer_score: float) -> str:
    return f"{peer_score:+z.3f}".replace("-", "−")


def scores_text(_: Language, brier: float, peer_score: float | None) -> str:
    peer = [] if peer_score is None else [_("peer {score}", score=peer_text(peer_score))]
    return " · ".join([brier_text(_, brier), *peer])


def score_note(_: Language) -> str:
    return _(
        "Brier is the squared miss, so lower is better. "
        "A peer score is how far you beat the others' Brier."
    )
