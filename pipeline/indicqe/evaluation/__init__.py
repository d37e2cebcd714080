"""Agreement between metrics and human judgements."""
