"""Renders cards on tables with numpy and OpenCV alone: for training, tests and the demo."""
