"""Scores and calibrations of a model on a sample table."""
