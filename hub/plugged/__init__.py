"""Tables that are plugged into the hub's own machine (docs/building/usb-table.md).

A table is a ``Record``: a name, a kind, and that kind's lasting identity for the device.
``records.py`` keeps them in the data folder, and ``tables.py`` gives each a ``Supervisor``, which
runs a real node while the device is there. ``pages.py`` draws them at the top of Add a table.

To add a kind:

1. In ``table_node/plugged/``, implement ``Kind`` and ``Device`` from ``kind.py``, as ``pico.py``
   does. Listing opens nothing, and a device touches only the hardware of its identity.
2. Give it an ``Offer`` in ``offers.py``: a loader that imports it, and a sentence for each state.
3. Say how to get one in ``templates/plugged/help/KIND.html``.
"""
