"""How strong players are, from their games against each other."""
