"""Inference engines, and the devices that they run on."""
