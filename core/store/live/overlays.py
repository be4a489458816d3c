"""Each host's links, and how their overlay looks."""

import secrets
from dataclasses import asdict

import sqlalchemy as sa

from core.clock import unix_now
from core.limits import FOLLOW_DAYS
from core.live.cards import UnknownLinkError
from core.live.links import Hotkey, Look, Overlay, Secret, Site, panel_secret
from core.models import Change
from core.store.expressions import among
from core.store.live.cards import Cards
from core.store.queries import Condition, Queries
from core.store.schema import overlays, records


class Overlays(Queries):
    def own(self) -> Overlay | None:
        return self._where(self._mine)

    def issue(self, site: Site) -> Secret:
        """New links, which put an end to any earlier ones."""
        panel = panel_secret(site, seed := secrets.token_hex(32))
        digests = {f"{one.power}_digest": one.digest for one in panel.with_those_below()}
        if self.own():
            self._change(seed=seed, **digests)
        else:
            host_id = self._caller.user_id
            self._insert(overlays, host_id=host_id, seed=seed, look={}, pressed={}, **digests)
        return panel

    def opened_by(self, secret: Secret) -> Overlay:
        """Anyone's."""
        overlay = self._where(overlays.c[f"{secret.power}_digest"] == secret.digest)
        if overlay is None:
            raise UnknownLinkError
        return overlay

    def set_look(self, look: Look) -> None:
        self._change(look=asdict(look))

    def follow_this_server(self) -> None:
        if self._caller.server_id:
            self._change(server_id=self._caller.server_id, asked_at=unix_now())

    def drop_expired(self) -> None:
        """Anyone's tie to a server, since Discord does not say when a member leaves."""
        self._untie_overlays(overlays.c.asked_at < unix_now() - FOLLOW_DAYS * 86_400)

    def note_press(self, overlay: Overlay, key: Hotkey, now: float) -> None:
        update = overlays.update().where(self._mine)
        self._connection.execute(update.values(pressed=overlay.after(key, now)))

    def affected_by(self, changes: set[Change]) -> set[int]:
        """Anyone's, by id."""
        hosts = {card.host_id for card in Cards(self._scope).affected_by(changes)}
        changed = among(records.c.id, (one.id for one in changes if one.of == "record"))
        servers = sa.select(records.c.owner_id).where(changed, records.c.league)
        follows = overlays.c.host_id.in_(hosts) | overlays.c.server_id.in_(servers)
        query = sa.select(overlays.c.id).where(follows)
        return {*self._connection.scalars(query), *(c.id for c in changes if c.of == "overlay")}

    @property
    def _mine(self) -> Condition:
        return overlays.c.host_id == self._caller.user_id

    def _change(self, **values: object) -> None:
        self._connection.execute(overlays.update().where(self._mine).values(values))
        self._announce_overlays(self._mine)

    def _where(self, condition: Condition) -> Overlay | None:
        row = self._connection.execute(overlays.select().where(condition)).first()
        if row is None:
            return None
        look = Look(**row.look)
        return Overlay(
            row.id, row.host_id, row.server_id, look, row.pressed, row.seed, row.panel_digest
        )
