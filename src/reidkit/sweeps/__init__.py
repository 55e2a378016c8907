"""Sweeps: variants of a recipe, trained with several seeds and scored into one table."""

from pathlib import Path

SWEEP_DIRECTORY = Path(__file__).with_name("tables")
