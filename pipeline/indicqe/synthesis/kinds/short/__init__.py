"""The `short` kind: pairs of one to five words, such as greetings, buttons and terms."""

from indicqe.synthesis.kinds.short.rows import generate_rows

__all__ = ["generate_rows"]
