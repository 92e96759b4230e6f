"""Lets the test read the screen: after each frame, the service lists its words and their places.

It also slows animations to two frames a second, since an emulated GPU is most of a run's cost.
"""

import json
import sys
from pathlib import Path

if "--service" in sys.orig_argv:
    from pi_table.kiosk import frames
    from pi_table.ui.painter import Painter

    frames.FRAME = 0.5
    finish = Painter.finish

    def finish_and_list(painter):
        if dirty := finish(painter):
            width, height = painter.surface.get_size()
            words = [
                (written.text, written.rect.centerx / width, written.rect.centery / height)
                for written in painter.written
            ]
            Path("screen.next").write_text(json.dumps(words))
            Path("screen.next").replace("screen.json")
        return dirty

    Painter.finish = finish_and_list
