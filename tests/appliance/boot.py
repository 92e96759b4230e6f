"""Boots the image from build-image under QEMU, and mistreats it: python -m tests.appliance.boot WORK"""

import re
import sys
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from tests.appliance.machine import INSIDE, SILENCE, Machine

AS_PHONE = "ip netns exec radio"
SETTINGS = "/var/lib/pi-table/settings.toml"
HOLD_BACK = "/etc/systemd/system/NetworkManager.service.d"
FORGET_PIN = "/boot/firmware/Forget-PIN.txt"
PREVIEW = (30, 150, 430, 350)  # inside the camera's picture, at 800×480


def passed(words):
    print(f"ok: {words}", flush=True)


@contextmanager
def booted(work, **options):
    machine = Machine(work, **options)
    try:
        machine.wait_until_playing()
        machine.shell(f"systemd-run --quiet python3 {INSIDE}/panel.py")
        machine.until(lambda: machine.shell("ls /run/finger") == "/run/finger")
        machine.pause(2)
        yield machine
    except Exception:
        machine.screenshot("failure")
        print(machine.published("screen"))
        print(machine.shell("journalctl -b -u 'pi-table*' | grep -v underrun | tail -40"))
        raise
    finally:
        machine.cut_power()


def open_menu(machine):
    machine.touch(0.99, 0.01, seconds=2.5)
    machine.sees("Operator menu")


def close_menu(machine):
    machine.keys("f1")
    machine.until(lambda: not machine.place_of("Back"))


def change_setting(machine, key, text):
    machine.shell(f"""sed -i 's|^{key} = .*|{key} = "{text}"|' {SETTINGS}""")


def a_round_is_played_by_touch(machine):
    before = machine.latest_round()["round"]
    machine.tap("Mode", "House rules", "Quick", "Done", "ONE CARD ROULETTE")

    def flips_to_the_end():
        if place := machine.place_of("Draw"):
            machine.touch(*place)
        return machine.place_of("Play again")

    machine.until(flips_to_the_end)
    machine.screenshot("touch")
    played = machine.latest_round()
    assert played["round"] != before and played["picked"]
    passed(f"a round of {len(played['cards'])} flips was played by touch alone")
    machine.tap("Home")


def the_screen_turns(machine):
    open_menu(machine)
    machine.tap("Table settings", "Turn the screen", "A quarter clockwise")
    machine.sees("✓ A quarter clockwise")
    machine.screenshot("turned")
    machine.rotation = 90
    machine.tap("Upright")
    machine.sees("✓ Upright")
    machine.rotation = 0
    close_menu(machine)
    passed("the screen was turned and turned back, by touch")


def sound_returns(machine):
    driver, stream = "/sys/bus/platform/drivers/snd_dummy", "/proc/asound/Dummy/pcm0p/sub0/status"
    machine.until(lambda: machine.check("sound") == (True, "Dummy"))
    machine.shell(f"echo snd_dummy.0 >{driver}/unbind")
    machine.until(lambda: not machine.check("sound")[0])
    machine.shell(f"echo snd_dummy.0 >{driver}/bind")
    machine.until(lambda: machine.check("sound") == (True, "Dummy"))
    machine.until(lambda: "RUNNING" in machine.shell(f"cat {stream}"))
    passed("sound came back after its card was removed and put back")


def a_missing_camera_shows_at_home(machine):
    open_menu(machine)
    machine.tap("Camera", "Which camera")
    machine.sees("Pi camera")
    machine.tap("Which camera")
    machine.sees("USB camera")
    machine.until(lambda: "No camera answers" in machine.check("camera")[1])
    close_menu(machine)
    machine.sees("The camera does not work")
    machine.screenshot("no-camera")
    passed("usb:0 passed over a video device that is not on USB, and the home screen said so")


def a_video_device_delivers_frames(machine):
    pid = machine.pid
    change_setting(machine, "camera", "/dev/video0")
    open_menu(machine)
    machine.tap("Restart")
    machine.wait_until_playing(not_pid=pid)
    open_menu(machine)
    machine.tap("Camera")
    machine.until(lambda: machine.check("camera") == (True, "It sends pictures."))
    colours = (
        Image.open(machine.screenshot("camera")).crop(PREVIEW).point(lambda v: 255 * (v > 127))
    )
    assert len([n for n, _colour in colours.getcolors() if n > 2000]) == 8, "no colour bars"
    machine.tap("Which camera")  # back to auto
    close_menu(machine)
    machine.tap("Real cards")
    machine.sees("Virtual")
    passed("the USB camera's code took frames from a V4L2 device")


def a_wifi_is_joined(machine):
    name = "".join(f"\\x{byte:02x}" for byte in "Cafe 카페".encode())
    assert machine.shell(f"{INSIDE}/radio router $'{name}' latte.4.u") == ""
    open_menu(machine)
    machine.tap("Table settings", "Wi-Fi country", "South Korea")
    machine.sees("✓ South Korea")
    assert "country KR" in machine.shell("iw reg get")
    machine.tap("Back", "Wi-Fi network", "Cafe 카페")
    machine.sees("The password of")
    machine.keys(*"latte", "dot", "4", "dot", "x", "ret")
    machine.sees("The password is wrong.")
    machine.tap("Cafe 카페", "Delete", "u", "Done")
    machine.sees("The table is now on Cafe 카페")
    assert "192.168.77." in machine.shell("ip -4 address show wlan0")
    close_menu(machine)
    passed("the country was set and a Wi-Fi joined from the screen, after a wrong password")


def the_hotspot_is_switched_on(machine):
    open_menu(machine)
    machine.tap("Phones", "Hotspot")
    machine.sees("stay connected")
    machine.screenshot("hotspot")
    close_menu(machine)


def a_phone_joins_after_a_late_network_manager(machine):
    machine.until(lambda: "is not running" in machine.shell("journalctl -b -u pi-table"))
    machine.shell("touch /run/late; systemctl start NetworkManager")
    machine.until(lambda: "10.42.0.1" in machine.shell("ip -4 address show wlan0"))
    assert "country KR" in machine.shell("iw reg get")
    pmf = "nmcli --colors no --get-values 802-11-wireless-security.pmf connection show pi-table-hotspot"
    assert machine.shell(pmf) in ("1", "disable")
    assert machine.shell(f"{INSIDE}/radio phone $(cat /etc/pi-table/hotspot)") == ""
    check = "http://connectivitycheck.gstatic.com/generate_204"  # the hotspot answers for any name
    fetch = f"{AS_PHONE} curl -sL -m 60 -o /run/page -w '%{{http_code}} %{{url_effective}}' {check}"
    machine.until(lambda: re.fullmatch(r"200 http://10\.42\.0\.1:8054/\S+/", machine.shell(fetch)))
    assert "page.js" in machine.shell("cat /run/page")
    passed("after a late NetworkManager a phone joined, and its connectivity check led to the page")


def open_round(machine):
    """One that is unfinished, and has a flip."""

    def flip():
        machine.keys("spc")
        machine.pause(3)  # for a card that is being peeled
        latest = machine.latest_round()
        return latest["cards"] and not latest["picked"] and latest

    return machine.until(flip)


def goes_on(machine, before, event):
    """The same round is back, and takes a press."""
    machine.sees("Welcome back")
    machine.screenshot(event)
    machine.keys("spc")
    after = machine.until(lambda: (now := machine.latest_round()) != before and now)
    assert (after["round"], after["cards"][:-1]) == (before["round"], before["cards"])
    passed(f"back in the same round after a {event}")


def a_round_outlives_its_process(machine):
    machine.tap("ONE CARD ROULETTE")
    for event, signal in (("kill", "KILL"), ("hang", "STOP")):
        played, pid = open_round(machine), machine.pid
        machine.shell(f"kill -{signal} {pid}")
        machine.wait_until_playing(not_pid=pid)
        goes_on(machine, played, event)


def a_guest_sets_no_pin(machine):
    machine.pause(max(0, 300 - machine.uptime))
    open_menu(machine)
    machine.tap("Table settings", "Operator PIN", "Set a PIN")
    machine.sees("Is this your table?")
    close_menu(machine)
    passed("long after boot no PIN could be set, though the kiosk had just been restarted")


def the_pin_is_forgotten(machine):
    assert machine.shell(f"grep ^operator_pin {SETTINGS}") == 'operator_pin = ""'
    assert machine.shell("ls /boot/firmware") == "cmdline.txt"
    passed("a file on the boot partition removed the PIN, and was deleted")


def the_next_boot_is_prepared(machine):
    """With a PIN to forget, and a NetworkManager that waits for a file."""
    change_setting(machine, "operator_pin", "6666")
    assert "6666" in machine.shell(f"touch {FORGET_PIN}; cat {SETTINGS}")
    late = r"[Unit]\nConditionPathExists=/run/late\n"
    machine.shell(f"mkdir -p {HOLD_BACK}; printf '{late}' >{HOLD_BACK}/late.conf; sync")


def keys_reach_no_console(machine):
    pid = machine.pid
    machine.keys("ctrl-alt-f2", "alt-f3", "ctrl-c", "ctrl-alt-delete")
    assert machine.pid == pid
    assert machine.shell("cat /sys/class/tty/tty0/active") == "tty1"
    assert machine.shell("systemctl list-units --no-legend --state=active 'getty@*'") == ""
    passed("keys reach no console")


def a_4k_tv_is_driven_at_1080p(machine):
    assert "3840x2160" in machine.shell("head -1 /sys/class/drm/card*-Virtual-1/modes")
    assert Image.open(machine.screenshot("4k")).size == (1920, 1080)
    passed("a 4K screen is driven at 1920×1080")


def it_shuts_down(machine):
    machine.keys("f1")
    machine.tap("Shut down")
    machine.sees("Shut down?")
    number = re.search(r"enter (\d+)", str(machine.published("screen")))[1]
    machine.keys(*number[:-1])
    machine.send_key(number[-1])
    assert machine.qemu.wait(SILENCE) == 0
    passed("shut down from the operator menu")


def main(work):
    with booted(work) as machine:
        passed("ready at boot; " + machine.shell("systemd-analyze security pi-table | tail -1"))
        a_round_is_played_by_touch(machine)
        the_screen_turns(machine)
        sound_returns(machine)
        a_wifi_is_joined(machine)
        a_missing_camera_shows_at_home(machine)
        a_video_device_delivers_frames(machine)
        the_hotspot_is_switched_on(machine)
        a_round_outlives_its_process(machine)
        keys_reach_no_console(machine)
        a_guest_sets_no_pin(machine)
        the_next_boot_is_prepared(machine)
        played = open_round(machine)
    with booted(work, screen=(3840, 2160)) as machine:
        goes_on(machine, played, "power-cut")
        a_4k_tv_is_driven_at_1080p(machine)
        the_pin_is_forgotten(machine)
        a_phone_joins_after_a_late_network_manager(machine)
        print(machine.shell("/usr/local/bin/pi-table doctor"), flush=True)
        it_shuts_down(machine)
    print(f"Screenshots are in {work}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
