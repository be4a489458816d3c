"""What commands are built from. It imports no command."""
