"""Readers that convert any DATA to the sample table, and any image to a pixel array."""
