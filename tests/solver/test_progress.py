from solver import progress


def test_tracked_items_all_come_through_with_rising_fractions(monkeypatch):
    monkeypatch.setattr(progress, "REPORT_SECONDS", 0)
    heard = []
    with progress.monitoring(heard.append):
        assert list(progress.tracked(range(2500), "counting")) == list(range(2500))
    assert [(each.phase, each.fraction) for each in heard] == [("counting", share) for share in (0, 0.4, 0.8)]
