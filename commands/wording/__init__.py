"""Words for numbers, estimates, files and errors, in the language of a reply."""
