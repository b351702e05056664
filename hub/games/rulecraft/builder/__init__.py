"""Building or changing one rule by picking from lists, and trying a draft on the last duels."""
