#!/bin/bash
# The html target, in a real browser.
. "$(dirname "$0")/../support/common.sh"
. "$SGC_ROOT/tests/backends/browser.sh"
need chromium
graphs=$SGC_ROOT/tests/backends/graphs

sgc compile "$graphs/surface.sg" --target html --instances 2 -o page.html
sgc render "$graphs/surface.sg" --instances 2 -o cpu.png
draw_page page.html page.png
sgc diff page.png cpu.png --tolerance 0.008 --outliers 2

# Its comments and labels try to end the script, and a control must reach its property.
sgc compile "$graphs/names.sg" --target html --size 16x16 -o page.html
sgc render "$graphs/names.sg" --size 16x16 --set sampler_x=1.5 -o cpu.png
draw_page page.html page.png "const input = [...form.querySelectorAll('label')]\
    .find(label => label.textContent.startsWith('edge')).control;\
    input.value = 1.5; input.dispatchEvent(new Event('input', {bubbles: true}));"
sgc diff page.png cpu.png --tolerance 0.008 --outliers 0

# An array of matrices arrives whole, and so does a texture that is large enough to be deflated.
# A texture's control takes a file, and light past a half float's range is white.
echo 'graph Ramp { out.color = float3(in.uv, 0); }' >ramp.sg
sgc render ramp.sg --size 1024x1024 -o ramp.png
cat >bright.sg <<'END'
graph Bright {
    property turns: float2x2[2] = [float2x2(0.1, 0.2, 0.3, 0.4), float2x2(0.5, 0, 0.25, 0.125)];
    property map: texture2d = texture(#fff);
    let ramp = sample_texture(texture("ramp.png", mipmaps: false)).xy;
    out.color = float3(mul(turns[int(in.uv.x * 2)], ramp) + sample_texture(map).xy / 4, 1e9);
}
END
sgc compile bright.sg --target html --size 16x16 -o page.html
sgc render bright.sg --size 16x16 --set "map=$graphs/checks.png" -o cpu.png
draw_page page.html page.png "const chosen = new DataTransfer();\
    const bytes = Uint8Array.from(atob('$(base64 -w0 "$graphs/checks.png")'), c => c.charCodeAt(0));\
    chosen.items.add(new File([bytes], 'checks.png'));\
    const input = form.querySelector('[type=file]'); input.files = chosen.files; input.onchange();"
sgc diff page.png cpu.png --tolerance 0.008 --outliers 0
