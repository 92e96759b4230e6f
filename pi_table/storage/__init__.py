"""What pi-table keeps on disk, and the files that it reads."""
