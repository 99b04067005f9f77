# Fills the small disk at ./scout, tries to write both stored files, and copies out what is left.
export XDG_CACHE_HOME=/tmp/cache
cp kept/* scout
cat /dev/zero >scout/filler 2>/dev/null

./scout-binary check --update >update.log 2>&1
echo "exit $?" >>update.log

./scout-binary call propose_edge '{"from": "/", "element": "Second"}' >propose.log 2>&1
echo "exit $?" >>propose.log

ls scout >left.log
cp scout/graph.json scout/proposals.json .
