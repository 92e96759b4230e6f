"""What the operator's screens work on."""

from dataclasses import dataclass

from pi_table.kiosk.checks import Health
from pi_table.kiosk.configuration import Configuration
from pi_table.kiosk.lineup import Lineup
from pi_table.kiosk.operator.pin import PinGuard
from pi_table.kiosk.party import Party
from pi_table.kiosk.power import Power
from pi_table.kiosk.table_camera import TableCamera
from pi_table.phone.links import Links
from pi_table.storage.preferences import Preference
from pi_table.voice.speaker import Speaker


@dataclass(frozen=True)
class Controls:
    """The menu and the guide hand each screen that they open its own part of these."""

    configuration: Configuration
    speaker: Speaker
    camera: TableCamera
    links: Links
    health: Health
    power: Power
    party: Party
    lineup: Lineup
    guided: Preference[bool]
    pin: PinGuard
