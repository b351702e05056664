"""The hub's side of MQTT: the gateway, and the broker that it starts by default."""
