// What the scripts of live figures share. Each adds its own part, and each kind adds to `kinds`.
sitegen.live = { kinds: {} };
