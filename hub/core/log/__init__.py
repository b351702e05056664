"""What the hub keeps in its data folder."""
