#!/bin/sh
set -e
! ./load.sh 3 --url http://helo
