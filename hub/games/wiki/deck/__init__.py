"""The cards as they are drawn, printed and tagged."""
