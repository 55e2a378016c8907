"""The HTTP API of a gallery, and the review page that uses it."""
