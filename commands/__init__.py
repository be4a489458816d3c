"""Every command and button, and all of their wording. `registry` lists them."""
