"""Embedding images and sample tables, and search and clustering without a gallery."""
