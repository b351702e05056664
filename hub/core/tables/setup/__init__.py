"""Add a table: a form that writes a node's config file (docs/building/node.md)."""
