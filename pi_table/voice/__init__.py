"""Offline speech and sound effects."""
