"""Words for a stored round of any game."""

from pi_table.locale import _


def without_result(status: str) -> str:
    return {"abandoned": _("abandoned"), "set aside": _("set aside")}.get(status, _("unfinished"))
