"""A stranger on the test's own broker, who hears everything and can say anything."""

import threading

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from node.net.addresses import parse_address
from tests.node.program.harness import PATIENCE


class Wiretap:
    def __init__(self, address):
        self.heard = []  # topics and payloads
        self._address = parse_address(str(address))
        self._news = threading.Condition()
        self._gone = threading.Event()
        self._client = Client(CallbackAPIVersion.VERSION2)

    def __enter__(self):
        subscribed = threading.Event()
        self._client.on_message = self._hear
        self._client.on_subscribe = lambda *_: subscribed.set()
        self._client.connect(*self._address)
        self._client.subscribe("nodealer/#")
        self._client.loop_start()
        assert subscribed.wait(PATIENCE)
        return self

    def __exit__(self, *_):
        self._gone.set()
        self._client.disconnect()
        self._client.loop_stop()

    def at_tables(self):
        return [entry for entry in self.heard if entry[0].startswith("nodealer/tables/")]

    def say(self, topic, payload):
        self._client.publish(topic, payload)

    def keep_saying(self, topic, payload):
        def repeat():
            while not self._gone.wait(0.1):
                self.say(topic, payload)

        threading.Thread(target=repeat, daemon=True).start()

    def catch_up(self):
        """Return once the broker has passed on all that it was sent before."""
        mark = ("nodealer/mark", str(len(self.heard)).encode())
        for _ in range(PATIENCE):  # a flooded broker may drop it
            self.say(*mark)
            with self._news:
                if self._news.wait_for(lambda: mark in self.heard, 1):
                    return
        raise AssertionError("the broker does not answer")

    def _hear(self, client, userdata, message):
        with self._news:
            self.heard.append((message.topic, message.payload))
            self._news.notify_all()
