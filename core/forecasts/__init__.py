"""Who wins: the one forecast of a game or a series between two players."""
