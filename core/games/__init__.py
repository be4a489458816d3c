"""What a game is, which games are meant, how they are grouped, and how they are known again."""
