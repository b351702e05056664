"""The shape of each reply. Views build replies; tests hold them to these, field for field."""
