"""indicqe beside unbabel-comet and a plain transformers loop. docs/speed.md gives the method."""
