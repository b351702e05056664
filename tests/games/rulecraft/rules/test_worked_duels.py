from tests.support.worked_duels import every_case


@every_case
def test_through_the_api(hub, thief, case):
    ids = {"a": hub.player(*case.a).id, "b": hub.player(*case.b).id}
    extras = {"conceded": case.conceded, "thief": thief.id if case.pickpocketed else None}
    duel = hub.post("duels", {**ids, "rounds": case.rounds, **extras})
    case.check(duel, ids)
    assert hub.duels[-1] == duel


@every_case
def test_through_trays(hub, table, thief, case):
    players = {"a": hub.player(*case.a), "b": hub.player(*case.b)}
    table.seat(*players.values())
    if case.pickpocketed:
        table.tap("b", thief)
    for played in case.rounds:
        whites = {}
        for tray in "ab":
            dropped = {color: table.drop(tray, **{color: n}) for color, n in played[tray].items()}
            whites[tray] = dropped.get("white")
        table.wait(2)
        for tray, change in played.get("illusion", {}).items():
            if change > 0:
                table.drop(tray, white=change)
            else:
                table.take_back(tray, *whites[tray][:-change])
    for tray in "ab":
        if case.conceded in (tray, "both"):
            table.tap(tray, players[tray])
    table.wait(5)
    assert hub.duels[-1]["table"] == "t1"
    case.check(hub.duels[-1], {side: player.id for side, player in players.items()})
