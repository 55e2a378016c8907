"""The saved-model format, and imports from other projects."""
