# shellcheck shell=bash
# Drives headless Chromium through ChromeDriver. Source it after common.sh.
need chromium chromedriver curl jq

started=()
session=
end_browser() {
    [ -z "$session" ] || curl -s --noproxy '*' -X DELETE "$session" >/dev/null
    kill "${started[@]}" 2>/dev/null || true
    wait
    rm -rf "${scratch:?}"
}
trap end_browser EXIT

# wait_until COMMAND...: for at most a minute.
wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        [ $SECONDS -lt $deadline ] || fail "gave up waiting for: $*"
        sleep 0.05
    done
}

post() { curl -sS --noproxy '*' --max-time 120 -H 'Content-Type: application/json' -d "$2" "$1"; }

# browse URL
browse() {
    chromedriver --port=0 >driver.log 2>&1 &
    started+=($!)
    wait_until grep 'started successfully' driver.log
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --disable-dev-shm-usage '--window-size=1500,1000' "--user-data-dir=$PWD/profile")
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    local driver wishes
    driver=http://127.0.0.1:$(sed -n 's/.*successfully on port \([0-9]*\).*/\1/p' driver.log)/session
    wishes=$(printf '%s\n' "${flags[@]}" | jq -Rn --arg binary "$(command -v chromium)" \
        '{capabilities: {alwaysMatch: {"goog:chromeOptions": {binary: $binary, args: [inputs]}}}}')
    session=$driver/$(post "$driver" "$wishes" | jq -er .value.sessionId)
    post "$session/url" "$(jq -n --arg url "$1" '{url: $url}')" >/dev/null
}

# in_page EXPRESSION: prints its value.
in_page() {
    post "$session/execute/sync" "$(jq -n --arg code "return $1" '{script: $code, args: []}')" | jq -r .value
}

page_has() { [ "$(in_page "$1")" = true ]; }

# point_at SELECTOR RIGHT DOWN [DRAG_RIGHT]: a real click or drag, placed from the element's centre.
point_at() {
    local element
    element=$(post "$session/element" "$(jq -n --arg css "$1" '{using: "css selector", value: $css}')" | jq -c .value)
    post "$session/actions" '{"actions": [{"type": "pointer", "id": "mouse", "actions": [
        {"type": "pointerMove", "origin": '"$element"', "x": '"$2"', "y": '"$3"'}, {"type": "pointerDown", "button": 0},
        {"type": "pointerMove", "origin": "pointer", "x": '"${4:-0}"', "y": 0}, {"type": "pointerUp", "button": 0}]}]}' |
        jq -e '.value == null' >/dev/null || fail "cannot point at $1"
}
