"""The released home of `parse_results`."""

from core.parsing.notation import parse_results

__all__ = ["parse_results"]
