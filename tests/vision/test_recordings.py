import cv2
import numpy as np
import pytest

from pi_table.vision.recordings import open_recording, open_shots

SIZE, SHADES = (160, 120), range(20, 220, 10)


def greys(path, codec="MJPG"):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, SIZE)
    for shade in SHADES:
        writer.write(np.full((SIZE[1], SIZE[0], 3), shade, np.uint8))
    writer.release()
    return path


def never(problem):
    raise problem


@pytest.mark.parametrize(
    ("name", "codec"), [("a.avi", "MJPG"), ("a.mkv", "MJPG"), ("a.mp4", "mp4v")]
)
def test_a_frame_is_its_own_whatever_was_skipped_before_it(tmp_path, name, codec):
    shots = enumerate(open_shots(greys(tmp_path / name, codec), never))
    times, shades = zip(
        *((t, fetch().mean()) for n, (t, fetch) in shots if n % 3 == 0), strict=True
    )
    assert times == pytest.approx(np.arange(0, 2, 0.3))
    assert shades == pytest.approx(SHADES[::3], abs=4)


def test_motion_jpeg_is_decoded_only_when_it_is_fetched(tmp_path, monkeypatch):
    shots, decode, decoded = open_shots(greys(tmp_path / "a.avi"), never), cv2.imdecode, []
    monkeypatch.setattr(cv2, "imdecode", lambda *given: decoded.append(1) or decode(*given))
    assert len([fetch() for t, fetch in shots if t > 1.75]) == len(decoded) == 2


def test_a_broken_frame_repeats_the_one_before_and_the_rest_play(tmp_path):
    video = greys(tmp_path / "a.avi")
    parts = video.read_bytes().split(b"\xff\xd8")
    video.write_bytes(b"\xff\xd8".join(parts[:5]) + b"??" + b"\xff\xd8".join(parts[5:]))
    shades = [frame.mean() for _t, frame in open_recording(video, never)]
    assert shades == pytest.approx([*SHADES[:4], SHADES[3], *SHADES[5:]], abs=4)


def test_a_video_that_is_cut_short_plays_up_to_there_and_says_so(tmp_path):
    video, problems = greys(tmp_path / "a.avi"), []
    video.write_bytes(b"\xff\xd8".join(video.read_bytes().split(b"\xff\xd8")[:11]))
    assert len(list(open_recording(video, problems.append))) == 10
    assert "cut short at 0.9 s" in str(*problems)
