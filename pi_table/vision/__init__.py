"""Reads cards from pictures. It knows cards, and nothing of screens."""
