"""Buttons, lamps, cameras and the operating system."""
