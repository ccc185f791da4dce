#!/usr/bin/env bash
# The preview, used in a real browser.
# shellcheck source=tests/support/common.sh
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/support/browser.sh
source "$SGC_ROOT/tests/support/browser.sh"
sgc preview absent.sg 2>stderr || true
! grep -q 'built without' stderr || skip "this sgc was built without the preview"

echo 'subgraph Blue() -> float { let amount = in.uv.x * 0; return amount; }' >blue.sg
write_graph() {
    cat >g.sg <<END
import "blue.sg";
@preview(size: "64x64")
graph G {
    /// <img src=x onerror="document.title='taken'">
    @range(0, 1) @label("<i>green</i>") property green: float = 0;
    property ramp: gradient = gradient(#000, #fff);
    let red = $1;
    let u = in.uv.x;
    out.color = float3(red, green, Blue());
}
END
}
write_graph 1.0
echo secret >secret.txt
"$SGC" preview g.sg >server.log 2>server.errors &
started+=($!)
wait_until grep http server.log
url=$(grep -o 'http://127.0.0.1:[0-9]*' server.log)

status_of() { curl -s --noproxy '*' --path-as-is -o /dev/null -w '%{http_code}' "$@"; }
expect_equal "$(status_of "$url/state")" 200
expect_equal "$(status_of -H 'Host: other.example' "$url/state")" 403
expect_equal "$(status_of -H 'Host: 127.0.0.1.other.example' "$url/frame")" 403
expect_equal "$(status_of "$url/secret.txt") $(status_of "$url/../secret.txt")" "404 404"
expect_equal "$(status_of "$url/frame?size=4096x1") $(status_of "$url/frame?size=4097x1")" "200 422"
expect_equal "$(status_of "$url/frame?property.green=1,2")" 422

shows() { page_has "picture.getContext('2d').getImageData(32, 32, 1, 1).data.join() == '$1,255'"; }
browse "$url"
wait_until shows 255,0,0

write_graph 0.0
wait_until shows 0,0,0
sed -i 's/\* 0/* 0 + 1/' blue.sg
wait_until shows 0,0,255

write_graph 'lenght(1)'
wait_until page_has "!diagnostics.hidden && diagnostics.textContent.includes('g.sg:7:15: error')"
shows 0,0,255 || fail "the last good picture is gone"
point_at '[data-property=green] [type=range]' 0 0 400
wait_until shows 0,255,255
write_graph 1.0
wait_until shows 255,255,255
page_has diagnostics.hidden || fail "the error is still shown"

wait_until page_has "document.querySelector('[data-subgraph=Blue]') != null"
page_has "document.querySelector('img, i') == null && document.body.textContent.includes('<i>green</i>')" ||
    fail "a label was taken as markup"
point_at '[data-subgraph=Blue]' 0 0
wait_until page_has "diagram.textContent.includes('amount')"

point_at '#picture' 2 2
wait_until page_has "pixel.textContent == 'Pixel 32, 31' && readings.innerText.includes('u\t0.5078125')"
point_at '[data-tab=code]' 0 0
wait_until page_has "source.textContent.includes('fragment_main')"

before=$(in_page seconds.textContent)
point_at '#play' 0 0
wait_until page_has "seconds.textContent != '$before'"
point_at '#play' 0 0

write_graph 'sqrt(-in.uv.x)'
wait_until page_has "diagnostics.textContent.includes('made it from -0.0078125, in node')"

# This frame would take longer than the test waits.
echo '@preview(size: "256x1024") graph Slow {
    var t = in.uv.x;
    for i in 0..<100000 { t = sin(sin(sin(t) + in.uv.y)); }
    out.color = t;
}' >g.sg
wait_until page_has "document.title.startsWith('Slow')"
write_graph 0.0
wait_until page_has "document.title.startsWith('G')"
wait_until shows 0,0,255
