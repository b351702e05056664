"""Where the feed is on a broker, and who listens to it."""

from table_node.messages import topic_root

USER = "feed"
PASSWORD_VARIABLE = "RULECRAFT_FEED_PASSWORD"


def topic(kind: str, room: str | None = None) -> str:
    return f"{topic_root(room).partition('/')[0]}/feed/{kind}"


def is_in_feed(topic_filter: str) -> bool:
    """Whether it can match only a feed's topics, in whichever room."""
    return topic_filter.split("/")[1:2] == ["feed"]
