"""Bootstrap intervals, paired tests and significance."""
