"""The experiments and worked examples behind the lessons."""
