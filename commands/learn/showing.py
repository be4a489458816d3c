"""Works an exhibit out, away from the event loop."""

from commands.kit import Context, language_for
from commands.learn.model import Exhibit, MakeExhibit


async def show(ctx: Context, make: MakeExhibit, setting: float | None = None) -> Exhibit:
    return await ctx.run(_make, make, ctx.language.code, setting)


def _make(make: MakeExhibit, language_code: str, setting: float | None) -> Exhibit:
    language = language_for(language_code)
    return make(language) if setting is None else make(language, setting)
