"""The bots and the demo. They play through real nodes and the HTTP API."""
