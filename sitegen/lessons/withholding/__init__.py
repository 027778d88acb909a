"""Keeping withheld answers out of everything else that students see."""
