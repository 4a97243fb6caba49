def test_41_undoing_a_forced_start_on_a_second_patient_puts_the_healer_back_on_the_first(table):
    table.play("add Ada hp=40\nadd Bo hp=40\nadd Doc hp=40 kit=9\nhit Ada 5 pierce\nhit Bo 5 pierce")
    table.play("treat Ada stop-bleeding by=Doc total=20\ntreat Bo stop-bleeding by=Doc total=20 force")
    assert [table.show(name, "bleeding") for name in ("Ada", "Bo")] == [1, 0]
    table.play("undo")
    assert [table.show(name, "bleeding") for name in ("Ada", "Bo")] == [0, 1]
