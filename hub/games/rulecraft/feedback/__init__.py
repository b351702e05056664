"""Players' complaints."""
