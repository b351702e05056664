"""The games that come with the kit. Each is found through its entry point, as any other is."""
