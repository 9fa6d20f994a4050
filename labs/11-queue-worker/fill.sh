#!/bin/sh
# Puts 60 jobs in the queue: one for each request, 20 a second for 3 seconds.
if ! command -v scalelab >/dev/null; then
  echo 'This shell does not point at a scalelab cluster, so nothing was done. Run it inside: scalelab shell' >&2
  exit 2
fi
exec scalelab load 3 --url http://queue --rate 20
