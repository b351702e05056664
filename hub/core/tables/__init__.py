"""The tables: their readings in order, their jobs and lights, and MQTT."""
