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
