"""Pairs in which a rule changes one fact of the source or of the translation."""

from indicqe.synthesis.kinds.fact.generate import generate_rows

__all__ = ["generate_rows"]
