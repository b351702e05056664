"""Play without hardware: the virtual table, which is a real node fed by hand."""
