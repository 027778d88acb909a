"""The one language for a table's columns: models, conditions, weights and derived columns."""
