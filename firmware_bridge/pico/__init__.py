"""The Pico's firmware (docs/reference/protocols.md). It runs on MicroPython, from ``main.py``."""

# The release, and a hash of the firmware's other files. A test says when to change it, and to what.
VERSION = "0.1.0+0e8b5581"
