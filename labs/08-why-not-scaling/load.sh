#!/bin/sh
# ./load.sh   starts the customers' traffic again. It ends by itself after 45 minutes, or with the ticket.
if ! command -v scalelab >/dev/null; then
  echo 'This shell does not point at a scalelab cluster, so nothing was done. Run it inside: scalelab shell' >&2
  exit 2
fi
exec scalelab load 2700 --url http://web --rate 20
