"""Who is meant: from what was typed to a player, and to the league that they play in."""
