"""What the stand-in remembers: its messages, and each interaction's progress."""

import asyncio
import itertools
import json
import time
from dataclasses import dataclass, field

from discord.utils import time_snowflake, utcnow

from tests.support.stand_in.faults import Faults
from tests.support.stand_in.gateway import BOT

DEADLINE_SECONDS = 3
EPHEMERAL = 64

_counter = itertools.count()


def new_id():
    return str(time_snowflake(utcnow()) + next(_counter) % 2**22)


@dataclass
class Message:
    id: str = field(default_factory=new_id)
    body: dict = field(default_factory=dict)
    files: list[bytes] = field(default_factory=list)
    private: bool = False  # no edit changes it
    origin: dict | None = None  # the interaction that it answers
    loading: bool = False
    edits: int = 0
    refused_edits: int = 0
    uploads: int = 0
    uploaded_at: float | None = None

    @property
    def title(self):
        return self.body["embeds"][0]["title"]

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False).replace("**", "")

    @property
    def payload(self):
        empty = {"embeds": [], "components": []}
        known = {"id": self.id, "channel_id": "2", "type": 0, "author": BOT, "attachments": []}
        known |= {"content": self.body.get("content") or "", "flags": EPHEMERAL * self.private}
        if origin := self.origin:
            facts = {"id": origin["id"], "type": origin["type"], "user": origin["member"]["user"]}
            known["interaction_metadata"] = facts | {"authorizing_integration_owners": {}}
        return empty | self.body | known

    def change(self, body, files):
        self.body, self.loading = self.body | body, False
        if files or "attachments" in body:
            self.files = files
        if files:
            self.uploads += len(files)
            self.uploaded_at = time.perf_counter()


@dataclass
class Exchange:
    """One interaction, and what the bot has done about it. Times are from `perf_counter`."""

    payload: dict
    original: Message | None = None
    faults: Faults = field(default_factory=Faults)
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_at: float | None = None
    answered_at: float | None = None
    token_refused: bool = False
    answer: asyncio.Future = field(default_factory=asyncio.Future)  # the first message to show
    told: list[Message] = field(default_factory=list)  # the new messages, after any placeholder

    @property
    def late(self):
        return (self.acknowledged_at or float("inf")) - self.sent_at > DEADLINE_SECONDS

    def settle(self, message):
        if not self.answer.done() and message.body.get("content") != "…":
            self.answered_at = time.perf_counter()
            self.answer.set_result(message)
