"""Character sheets, how they are counted, and the public page that ranks them."""
