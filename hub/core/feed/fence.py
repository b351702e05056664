"""Keeps the feed's user to reading the feed, on the hub's own broker."""

from amqtt.broker import Broker
from amqtt.contexts import Action, ListenerConfig
from amqtt.session import Session

from hub.core.feed import topics


class FencedBroker(Broker):
    """amqtt's topic plugins see neither wills nor retained messages, and slow every message."""

    async def _authenticate(self, session: Session, listener: ListenerConfig) -> bool:
        if session.username == topics.USER:
            session.will_flag = False
        return await super()._authenticate(session, listener)

    async def _topic_filtering(self, session: Session, topic: str, action: Action) -> bool:
        if session.username != topics.USER:
            return True
        return action != Action.PUBLISH and topics.is_in_feed(topic)

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """amqtt gives a newcomer those of everyone's subscriptions. The feed retains nothing."""
        if session.username != topics.USER:
            await super()._publish_retained_messages_for_subscription(subscription, session)
