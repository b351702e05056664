"""The Pico's firmware (docs/reference/protocols.md). It runs on MicroPython, from ``main.py``."""

VERSION = "0.1.0"
