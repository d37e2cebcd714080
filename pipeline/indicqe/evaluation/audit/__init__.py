"""Corpus statistics, and detection of label leakage through surface features."""
