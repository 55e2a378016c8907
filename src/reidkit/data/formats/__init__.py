"""One module for each input format. Each returns the sample table."""
