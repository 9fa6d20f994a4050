#!/bin/sh
# ./load.sh SECONDS   sends 18 requests a second to the shop
# ./load.sh stop      ends the load early
if ! command -v scalelab >/dev/null; then
  echo 'This shell does not point at a scalelab cluster, so nothing was done. Run it inside: scalelab shell' >&2
  exit 2
fi
exec scalelab load --url http://shop --rate 18 "$@"
