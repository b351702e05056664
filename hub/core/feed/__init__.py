"""What the projector may show, over MQTT, for room lights and other programs."""
