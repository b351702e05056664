"""Reading, drafting and publishing the rules."""
