"""The verdicts on a fit, in words: four from its residuals, and four from its whole table."""
