"""What the kiosk shows. Screens know no pins, cameras or SQL."""
