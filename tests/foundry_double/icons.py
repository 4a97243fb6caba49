"""Line drawings, on a 24-unit square, served under the names of Foundry's core icons."""

FACE = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
DROP = "M12 3c3 5 6 8 6 12a6 6 0 0 1-12 0c0-4 3-7 6-12z"
EYE = "M2 12q10-12 20 0q-10 12-20 0zM10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0"

# name: (colour, path)
DRAWINGS = {
    "acid": ("#b6e35a", DROP + "M10 15h.1M14 17h.1"),
    "aura": ("#eee", FACE + "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    "biohazard": ("#c9d65a", "M7 12a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12 3v4M12 17v4M3 12h4M17 12h4M12 12h.1"),
    "blind": ("#eee", EYE + "M4 20L20 4"),
    "blood": ("#f0524f", DROP + "M9.5 15q0 2.5 2.5 3"),
    "bones": ("#eee", "M5 5l14 14M19 5L5 19M3 6l3-3M18 3l3 3M3 18l3 3M18 21l3-3"),
    "daze": ("#ffd75e", "M12 12a2 2 0 0 1 4 0a4 4 0 0 1-8 0a6 6 0 0 1 12 0a8 8 0 0 1-16 0q0-6 5-9"),
    "deaf": ("#eee", "M7 9a5 5 0 0 1 10 0c0 5-4 5-4 9a3 3 0 0 1-5 2M4 20L20 4"),
    "degen": ("#f0524f", "M12 20L4 11a4.5 4.5 0 0 1 8-4a4.5 4.5 0 0 1 8 4zM9 12h6"),
    "downgrade": ("#eee", "M5 6l7 6l7-6M5 13l7 6l7-6"),
    "eye": ("#eee", EYE),
    "falling": ("#eee", "M12 3v13M6 10l6 6l6-6M4 21h16"),
    "fire": ("#ff9a3d", "M13 2c0 6 6 7 6 13a7 6.5 0 0 1-14 0q0-3 2-5l2 3q-1-7 4-11z"),
    "frozen": ("#9adcff", "M12 2v20M3.5 7l17 10M20.5 7l-17 10"),
    "invisible": ("#aaa", "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3l-3.5 3l-3.5-3z"),
    "lightning": ("#ffd75e", "M14 2L5 14h6l-1 8l9-12h-6z"),
    "mystery-man": ("#e9e2d0", "M8.5 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M5 20a7 6 0 0 1 14 0z"),
    "net": ("#eee", "M8 3v18M16 3v18M3 8h18M3 16h18"),
    "paralysis": ("#eee", FACE + "M9.5 8v8M14.5 8v8"),
    "poison": ("#6fd672", "M9 3h6M10 3v6l-6 12h16L14 9V3M7 15h10"),
    "regen": ("#6fd672", "M12 20L4 11a4.5 4.5 0 0 1 8-4a4.5 4.5 0 0 1 8 4zM9.5 12h5M12 9.5v5"),
    "silenced": ("#eee", FACE + "M9 9h.1M15 9h.1M10 13l4 4M14 13l-4 4"),
    "skull": ("#eee", "M8 21v-4a8 8 0 1 1 8 0v4zM8 10.5h2v1H8zM14 10.5h2v1h-2zM12 18v3"),
    "sleep": ("#b9c4ff", "M4 11h8l-8 9h8M14 4h6l-6 7h6"),
    "sun": ("#d29bff", "M12 2l3 7l7 3l-7 3l-3 7l-3-7l-7-3l7-3z"),
    "terror": ("#eee", FACE + "M9 9h.1M15 9h.1M10 17a2 3 0 0 1 4 0z"),
    "unconscious": ("#eee", FACE + "M7 10h3M14 10h3M9 16h6"),
    "upgrade": ("#eee", "M5 18l7-6l7 6M5 11l7-6l7 6"),
}

ICONS = {
    f"/icons/svg/{name}.svg": (
        '<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 24 24" fill="none" '
        f'stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{path}"/></svg>'
    )
    for name, (colour, path) in DRAWINGS.items()
}
