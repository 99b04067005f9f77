# Starts a browser with a temporary folder of its own, so it sees no file that a test makes.
exec bwrap --ro-bind / / --dev /dev --proc /proc --tmpfs /tmp \
  --unshare-pid --die-with-parent --setenv HOME /tmp \
  "$(command -v chromium || command -v google-chrome)" \
  --headless --no-sandbox --remote-debugging-port=0 --user-data-dir=/tmp/profile "$@"
