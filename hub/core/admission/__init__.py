"""With --public-url, the join code that keeps strangers from every page, route and stream."""
