"""What stands in the way of starting."""
