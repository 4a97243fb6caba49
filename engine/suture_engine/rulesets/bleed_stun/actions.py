"""Every chart button: what happens at the table, and the GM's edits."""

from collections.abc import Callable

from suture_engine.rules.contract import ActionInput

from . import edits, illness_edits, posture, pressure, stitching, symptoms, work
from .state import Body, Context

ACTIONS: dict[str, Callable[[Body, ActionInput, Context], Body]] = {
    "stand": posture.stand,
    "release-pressure": pressure.release_pressure,
    "move": stitching.move,
    "exert": stitching.exert,
    "interrupt": work.interrupt,
    "complex-action": symptoms.complex_action,
    "add-bleed": edits.add_bleed,
    "edit-bleed": edits.edit_bleed,
    "remove-bleed": edits.remover("bleeds", "bleed"),
    "add-wound": edits.add_wound,
    "edit-wound": edits.edit_wound,
    "remove-wound": edits.remover("wounds", "wound"),
    "add-scar": edits.add_scar,
    "remove-scar": edits.remover("scars", "scar"),
    "add-embedded": edits.add_embedded,
    "remove-embedded": edits.remover("embedded", "embedded object"),
    "edit-stun": edits.edit_stun,
    "remove-stun": edits.remove_stun,
    "edit-blood-loss": edits.edit_blood_loss,
    "add-status": edits.add_status,
    "remove-status": edits.remove_status,
    "remove-exhaustion": lambda body, _, ctx: edits.lift(body, "exhausted", ctx),
    "revive": edits.revive,
    "add-affliction": illness_edits.add_affliction,
    "edit-affliction": illness_edits.edit_affliction,
    "name-affliction": illness_edits.name_affliction,
    "cure-affliction": illness_edits.cure_affliction,
    "remove-affliction": illness_edits.remove_affliction,
    "set-conditions": illness_edits.set_conditions,
    "add-fatigue": illness_edits.add_fatigue,
    "remove-loss": illness_edits.remove_loss,
    "remove-after-effect": illness_edits.remove_after_effect,
    "edit-counter": illness_edits.edit_counter,
}
