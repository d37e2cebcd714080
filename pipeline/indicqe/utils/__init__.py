"""Infrastructure with no knowledge of translation: errors, files, cache, progress and tables."""
