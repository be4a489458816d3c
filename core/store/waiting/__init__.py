"""What is kept only until someone presses a button."""
