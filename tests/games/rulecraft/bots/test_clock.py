from hub.games.rulecraft.bots.clock import TableClock


class Stopwatch:
    seconds = 0.0

    def __call__(self):
        return self.seconds


def test_it_follows_scaled_time_up_to_the_next_action():
    real = Stopwatch()
    clock = TableClock(10, real)
    clock.plan(5)
    real.seconds = 0.25
    assert (clock.ms(), clock.real_seconds_left()) == (2500, 0.25)
    real.seconds = 60
    assert (clock.ms(), clock.real_seconds_left()) == (5000, 0)


def test_it_makes_up_one_second_of_a_stall_and_no_more():
    real = Stopwatch()
    clock = TableClock(10, real)
    real.seconds = 60
    clock.plan(100)
    assert clock.ms() == 10_000
