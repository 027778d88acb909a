"""The verdicts on yes-or-no outcomes and counts, scored on simulated tables."""
