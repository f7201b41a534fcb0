@raw
<style>
* { box-sizing: border-box; }
body { margin: 0; background: #16191d; color: #16191d; counter-reset: slide; font: 38px/1.3 Arial, Helvetica, "Liberation Sans", sans-serif; }
section { position: relative; width: 1280px; height: 720px; padding: 34px 56px 30px; background: white; overflow: hidden; display: flex; flex-direction: column; gap: 24px; counter-increment: slide; }
section::after { content: counter(slide); position: absolute; right: 16px; bottom: 8px; font-size: 18px; color: #5c636b; }
section > *, li > * { margin: 0; }
section > * { flex: none; }
h1 { font-size: 66px; line-height: 1.1; }
h2 { font-size: 48px; line-height: 1.15; color: #005a8e; }
h2 + ul, h2 + ol, h2 + table { margin-top: 14px; }
li + li { margin-top: 26px; }
.lead { justify-content: center; gap: 30px; padding: 90px; background: #0b3954; color: white; }
.lead::after { color: white; }
.lead code { background: none; color: #ffd9a0; }
code, pre { font-family: "Liberation Mono", Menlo, Consolas, monospace; }
code { font-size: .92em; background: #eef1f4; padding: 0 .15em; }
/* As large as its longest line and its number of lines allow. A letter is 0.6 em wide. */
pre { margin-inline: -20px; padding: 12px 14px; background: #eef1f4; line-height: 1.2; font-size: min(32px, 1950px / var(--columns), 400px / var(--lines)); }
pre b { color: #005a8e; }
pre i { color: #00694c; }
table { border-collapse: collapse; font-size: 34px; }
th, td { text-align: left; vertical-align: top; padding: 15px 26px 15px 0; border-bottom: 2px solid #d5d9de; }
p:has(> svg, > img) { flex: 1 1 0; min-height: 0; display: flex; flex-direction: column; }
svg, img { flex: 1 1 0; min-height: 0; width: 100%; object-fit: contain; }
.origin { font-size: 18px; line-height: 1.2; color: #4a515a; }
pre ~ ul li + li { margin-top: 8px; }
pre + .origin { margin-top: -20px; text-align: right; }
aside { display: none; }
@media screen {
  section { position: fixed; left: 50%; top: calc(var(--height) / 2); translate: -50% -50%; scale: var(--scale); visibility: hidden; }
  section.current { visibility: visible; }
  #notes { position: fixed; inset: 70vh 0 0; padding: 0 2em; overflow: auto; background: #fff8e1; font-size: 20px; }
}
@page { size: 1280px 720px; margin: 0; }
@media print {
  section { break-inside: avoid; print-color-adjust: exact; }
  #notes { display: none; }
}
</style>
@endraw
