# Prints a line each for the user, a write to the home folder, the network interfaces and a check.
id -u
touch ~/file 2>&1
tail -n +3 /proc/net/dev | cut -d: -f1
./scout-binary check --format json
