#!/usr/bin/env bash
# Runs the library's tests with a locale at hand that has a decimal comma.
# shellcheck source=tests/support/common.sh
source "$(dirname "$0")/../support/common.sh"

mkdir locales
localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8 || echo "the package locales is not installed"
LOCPATH=$PWD/locales "$(dirname "$SGC")/tests/api/unit"
