"""Ranking, metrics, clustering and thresholds on arrays of embeddings."""
