"""Adapters to other projects' interfaces. None of those projects is a dependency."""
