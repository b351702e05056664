"""A main.py that runs the firmware with its heap locked, from when a file named ``lock`` appears.

Any allocation then raises MemoryError. The stand-ins allocate where hardware would not, so the heap
is open inside them. After WINDOW_MS it writes its number of turns to a file named ``turns``.
"""

import os
import time

import machine
import micropython
from firmware_bridge.pico.board import Watchdog
from firmware_bridge.pico.loop import run

import bench
import neopixel

WINDOW_MS = 2500  # Long enough for the board to miss its host, and draw that too.
locked = False
turns = until_ms = 0


def unlocked(function):
    def call(first, second=None, third=None):  # Not *arguments, which allocates.
        if locked:
            micropython.heap_unlock()
        result = function(*[it for it in (first, second, third) if it is not None])
        if locked:
            micropython.heap_lock()
        return result

    return call


def release(_):
    global locked
    if locked:
        locked = False
        micropython.heap_unlock()


def feed(_):
    global locked, turns, until_ms
    if not until_ms and "lock" in [entry[0] for entry in os.ilistdir(".")]:
        locked, until_ms = True, bench.now_ms + WINDOW_MS
        micropython.heap_lock()
    elif locked and bench.now_ms >= until_ms:
        release(None)
        with open("counting", "w") as file:
            file.write(str(turns))
        os.rename("counting", "turns")
    turns += locked


machine.WDT.feed = feed
Watchdog.stop = release  # As the firmware ends, or a second error would hide the first.
for owner, name in (
    (machine.Pin, "value"),
    (machine.SPI, "write_readinto"),
    (neopixel.NeoPixel, "__setitem__"),
    (neopixel.NeoPixel, "write"),
    (time, "sleep_us"),
):
    setattr(owner, name, unlocked(getattr(owner, name)))

run()
