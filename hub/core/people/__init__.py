"""Who is here: names, badges, phones and class lists."""
