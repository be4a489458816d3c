"""/live: one message that carries a whole broadcast, with the audience guessing along."""
