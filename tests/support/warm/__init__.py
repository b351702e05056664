"""Starts our own commands by forking a Python that has loaded them, which saves a second each.

Each is still a process of its own that runs the real code, with its own arguments, folder,
environment, pipes, signals and exit status. Tests call ``subprocess`` as usual.
"""
