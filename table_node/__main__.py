"""The entry point of ``rulecraft-node``."""

from contextlib import suppress


def main() -> None:
    # Loading takes seconds on a Pi, and Ctrl-C must be quiet during it too.
    with suppress(KeyboardInterrupt):
        from table_node import cli, terminal

        terminal.never_fail_to_encode()
        cli.main()


if __name__ == "__main__":
    main()
