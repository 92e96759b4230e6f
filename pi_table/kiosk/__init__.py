"""The kiosk: its one loop, its window, and the parts that it joins."""
