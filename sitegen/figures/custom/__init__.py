"""A teacher's own Vega-Lite spec: checked, given its rows and drawn. Start at chart.py."""
