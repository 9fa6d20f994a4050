#!/bin/sh
set -e
sed -e 's/--cost-ms=20/--cost-ms=1/' -e 's/--start-seconds=5/--start-seconds=0/' app.yaml | kubectl apply -f -
./sale.sh
