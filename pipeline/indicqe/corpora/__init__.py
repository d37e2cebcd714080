"""Public and user corpora: download, parsing, filtering and decontamination."""
