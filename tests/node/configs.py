from table_node.config import load_tables


def load_config(path):
    """The file's table, or the first of its [picos]."""
    return load_tables(path)[0]
