"""Building blocks that the methods share: encoders, attention and losses."""
