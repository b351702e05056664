import signal
import threading

import pytest

from hub.cli.common import wait_for_ever


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="Windows has no such signals")
def test_a_signal_that_another_thread_takes_still_ends_the_wait():
    def take_it():
        signal.pthread_kill(threading.get_ident(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, take_it).start()
    with pytest.raises(KeyboardInterrupt):
        wait_for_ever()
    signal.signal(signal.SIGINT, before)
