"""Verdicts where the outcome is yes or no, or a count."""
