"""Moves opaque bytes between nodes over MQTT, and finds tables on the LAN."""
