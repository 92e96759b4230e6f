"""What the painter keeps from one frame to the next."""

import pygame

from pi_table.ui.painter import Painter


def test_a_part_is_laid_out_once_and_again_when_it_changes():
    pygame.font.init()
    p, calls, pictures = Painter(pygame.Surface((800, 450))), [], []

    def label(p, word):
        calls.append(word)
        p.text(word, (800, 450), 80)

    for word in ("one", "one", "two"):
        p.begin()
        p.part(label, word)
        p.invalidate()
        p.finish()
        pictures.append(pygame.image.tobytes(p.surface, "RGB"))
        assert [line.text for line in p.written] == [word]
    assert calls == ["one", "two"]
    assert pictures[0] == pictures[1] != pictures[2]
