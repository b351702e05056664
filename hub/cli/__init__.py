"""The command line."""

from contextlib import suppress


def main() -> None:
    # Loading takes a second or so, and Ctrl-C must be quiet during it too.
    with suppress(KeyboardInterrupt):
        from hub.cli.group import rulecraft
        from table_node.terminal import never_fail_to_encode

        never_fail_to_encode()
        rulecraft()
