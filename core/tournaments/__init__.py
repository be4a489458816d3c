"""Who wins the whole thing: a tournament as a value, and all that follows from it."""
