"""The commands. Each imports pygame and OpenCV only if it needs them."""
