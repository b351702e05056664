"""The desk's jobs from a player's own phone, with an offer wherever another must agree."""
