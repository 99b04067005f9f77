# Checks a project that cannot be written to, and then lets the test remove it again.
mkdir shut
cp scout.config.json shut
chmod a-w shut
trap 'chmod u+w shut' EXIT
./scout-binary check --dir shut
