"""How routes are declared, and the OpenAPI description that is derived from them."""
