#!/bin/sh
set -e
sed '/cpu:/d' app.yaml | kubectl apply -f -
