"""pi-table: a referee for a real card table."""
