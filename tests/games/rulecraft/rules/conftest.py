from tests.support.duelling import duel

__all__ = ["duel"]
