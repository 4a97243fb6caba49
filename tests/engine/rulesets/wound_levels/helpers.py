def dice(total, penalty_dice=0):
    """Faces for a test whose two kept dice come to `total`."""
    return "dice " + " ".join(map(str, [total // 2, total - total // 2, *[10] * penalty_dice])) + "\n"


def levels(table, name="Ada"):
    return [wound["level"] for wound in table.show(name, "wounds")]


def give(table, *grades, stable="yes"):
    for grade in grades:
        table.play(f"do Ada add-wound level={grade} stable={stable}")
