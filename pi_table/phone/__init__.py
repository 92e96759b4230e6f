"""Guests' and the host's phones: a page served by the kiosk itself."""
