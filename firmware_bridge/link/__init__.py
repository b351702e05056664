"""The serial link (docs/reference/protocols.md). Only ``frames`` runs on the Pico too."""
