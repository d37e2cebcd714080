"""Challenge pairs from held-out parallel text, which evaluate a language without ratings."""
